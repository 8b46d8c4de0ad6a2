using Avalonia;
using Avalonia.Headless;

namespace Orders;

internal static class Program
{
    [STAThread]
    public static int Main(string[] args)
    {
        var builder = args.Contains("--headless") ? BuildHeadlessApp() : BuildAvaloniaApp();
        return builder.StartWithClassicDesktopLifetime(args);
    }

    // The XAML previewer looks for this method by name.
    public static AppBuilder BuildAvaloniaApp() => AppBuilder.Configure<App>().UsePlatformDetect().WithInterFont();

    // Headless drawing lays out and hit-tests without Skia, so it needs neither a display nor fontconfig.
    private static AppBuilder BuildHeadlessApp() =>
        AppBuilder.Configure<App>().UseHeadless(new AvaloniaHeadlessPlatformOptions()).WithInterFont();
}
