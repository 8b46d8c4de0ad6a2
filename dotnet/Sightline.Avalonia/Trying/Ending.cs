namespace Sightline.ForAvalonia;

internal sealed class Ending(Action end) : IDisposable
{
    public void Dispose() => end();
}
