using Avalonia;
using Avalonia.Controls;
using Avalonia.Headless;
#if AVALONIA_11
using Avalonia.ReactiveUI;
#else
using ReactiveUI.Avalonia;
#endif

namespace Cases;

/// <summary>Usage: Cases NAME [ARGUMENT...] [--headless [--draw]] [--throw]. It opens the class called NAMEWindow.</summary>
internal static class Program
{
    [STAThread]
    public static int Main(string[] args)
    {
        if (args.Contains("--throw"))
        {
            throw new InvalidOperationException("Main failed before any window.");
        }

        var plain = args.Where(arg => !arg.StartsWith("--", StringComparison.Ordinal)).ToArray();
        var windowType = FindWindow(plain.FirstOrDefault());
        var builder = AppBuilder.Configure(() => new App { CreateMainWindow = () => Create(windowType, plain[1..]) });
        var draws = args.Contains("--draw");
        builder = args.Contains("--headless")
            ? (draws ? builder.UseSkia() : builder).UseHeadless(new AvaloniaHeadlessPlatformOptions { UseHeadlessDrawing = !draws })
            : builder.UsePlatformDetect();
#if AVALONIA_11
        builder.UseReactiveUI();
#else
        builder.UseReactiveUI(_ => { });
#endif
        return builder.WithInterFont().StartWithClassicDesktopLifetime(args);
    }

    private static Type FindWindow(string? name) =>
        typeof(Program).Assembly.GetTypes().SingleOrDefault(type => type.Name == $"{name}Window")
        ?? throw new ArgumentException($"There is no class {name}Window. Name a case, such as Commands.");

    private static Window Create(Type type, string[] arguments) =>
        (Window)Activator.CreateInstance(type, [.. arguments])!;
}
