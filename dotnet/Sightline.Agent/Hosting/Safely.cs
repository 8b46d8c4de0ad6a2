namespace Sightline.Agent.Hosting;

public static class Safely
{
    /// <summary>For work that the app's own threads and events call, where an exception of ours would end the app.</summary>
    public static void Run(Action work)
    {
        try
        {
            work();
        }
        catch (Exception)
        {
            // Nobody is there to tell: stderr is the app's, and the server notices what is missing.
        }
    }
}
