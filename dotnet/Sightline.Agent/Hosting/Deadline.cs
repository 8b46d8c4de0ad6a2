namespace Sightline.Agent.Hosting;

internal readonly struct Deadline(int milliseconds)
{
    private readonly long _end = Environment.TickCount64 + milliseconds;

    public int RemainingMs => (int)Math.Max(0, _end - Environment.TickCount64);
}
