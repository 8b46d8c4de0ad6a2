namespace Sightline.ForAvalonia;

internal static class Modals
{
    /// <summary>Version 11.2 has no IsDialog.</summary>
    public static bool IsModal(Window window) => window.Get("_showingAsDialog") is true;

    /// <summary>The topmost dialog over a window. Its controls still read as enabled, and input that we send would reach them.</summary>
    public static Window? Over(Window window) => window.OwnedWindows.LastOrDefault(IsModal) is { } dialog ? Over(dialog) ?? dialog : null;
}
