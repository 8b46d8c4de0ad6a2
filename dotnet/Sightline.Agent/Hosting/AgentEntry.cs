namespace Sightline.Agent.Hosting;

/// <summary>Loaders of every release call this by reflection, once for each launch or attach.</summary>
public static class AgentEntry
{
    public static void Listen(string address, string token, string entryFolder)
    {
        Exceptions.ExceptionLog.Watch();
        CrashReport.WriteTo(entryFolder);
        FrameworkFinder.StartWithApp();
        // At a launch this is the app's main thread, before Main, so the rest happens elsewhere.
        new Thread(() => Listener.Run(address, token, entryFolder)) { IsBackground = true, Name = "Sightline" }.Start();
    }
}
