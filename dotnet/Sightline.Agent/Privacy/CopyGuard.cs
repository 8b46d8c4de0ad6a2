namespace Sightline.Agent.Privacy;

/// <summary>Keeps our input from putting a secret on the clipboard, from where it could be pasted and read in parts. A person's input is left alone.</summary>
public static class CopyGuard
{
    [ThreadStatic]
    private static Action? t_refused;

    /// <summary>An adapter asks this when a secret field is about to be copied from.</summary>
    public static bool Refuses()
    {
        t_refused?.Invoke();
        return t_refused is not null;
    }

    /// <summary>Guards the current thread until it is called again with null.</summary>
    internal static void Watch(Action? refused) => t_refused = refused;
}
