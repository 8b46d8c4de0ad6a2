using System.Reflection;
using Sightline.Agent.Elements;

namespace Sightline.Agent.Hosting;

/// <summary>Finds the app's UI framework and starts its adapter, but not before the app has started that framework.</summary>
internal static class FrameworkFinder
{
    private sealed record Supported(string Name, string Assembly, string ApplicationType, Version Oldest, string Adapter);

    private static readonly Supported[] Frameworks =
    [
        new("Avalonia", "Avalonia.Controls", "Avalonia.Application", new(11, 2), "Sightline.ForAvalonia.AvaloniaFramework, Sightline.Avalonia"),
    ];

    private static readonly object Gate = new();

    public static LiveApp? App { get; private set; }

    public static AppInfo Look()
    {
        var info = new AppInfo { State = AppState.Starting, RuntimeVersion = Environment.Version.ToString() };
        foreach (var assembly in AppDomain.CurrentDomain.GetAssemblies())
        {
            var name = assembly.GetName();
            if (Array.Find(Frameworks, known => known.Assembly == name.Name) is not { } framework) continue;
            info.Framework = framework.Name;
            info.FrameworkVersion = name.Version!.ToString(3);
            if (name.Version < framework.Oldest)
            {
                info.State = AppState.Unsupported;
                info.Reason = $"{framework.Name} {info.FrameworkVersion} is older than {framework.Oldest}, the oldest version supported.";
            }
            else if (Start(framework, assembly) is { Framework.HasShownWindow: true })
            {
                info.State = AppState.Ready;
            }
            break;
        }
        return info;
    }

    private static LiveApp? Start(Supported framework, Assembly assembly)
    {
        lock (Gate)
        {
            // Touching Avalonia's dispatcher before the application object exists kills the app.
            if (App is not null || !HasApplication(framework, assembly)) return App;
            return App = new LiveApp((IUiFramework)Activator.CreateInstance(Type.GetType(framework.Adapter, throwOnError: true)!)!);
        }
    }

    private static bool HasApplication(Supported framework, Assembly assembly)
    {
        try
        {
            return assembly.GetType(framework.ApplicationType)!.GetProperty("Current")!.GetValue(null) is not null;
        }
        catch (TargetInvocationException)
        {
            // The main thread is still filling the table that this property reads.
            return false;
        }
    }
}
