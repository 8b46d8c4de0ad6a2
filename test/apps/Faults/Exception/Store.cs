namespace Faults.Exceptions;

public sealed class Store
{
    private readonly string _accessToken = string.Concat("tok", "-93f1c7");
    private readonly List<int> _versions = [];

    public void Save(string name)
    {
        _versions.Add(name.Length); // fix: Swallowed
    }

    public async Task<int> NewestAsync()
    {
        await Task.Yield();
        return _versions.First(); // fix: Awaited
    }

    public async Task UploadAsync()
    {
        await Task.Yield();
        throw new IOException("The disk is full."); // fix: Discarded
    }

    public async Task PingAsync()
    {
        await Task.Yield();
        throw new IOException("No route to the host."); // fix: Continued
    }

    public void Connect() => throw new UnauthorizedAccessException($"The server refused {_accessToken}."); // fix: Connect
}
