using System.Reflection;

namespace Sightline.ForAvalonia;

/// <summary>Where the XAML compiler says that an object was written: from Avalonia 11.3.12, in Debug builds.</summary>
internal static class XamlSource
{
    private static MethodInfo? _ofObject;

    public static SourcePoint? Of(object element) => Point((_ofObject ??= Finder(typeof(object)))?.Invoke(null, [element]));

    /// <summary>Packages are built without lines, so this tells the app's own XAML from theirs.</summary>
    public static bool IsRecorded(object element) => (_ofObject ??= Finder(typeof(object)))?.Invoke(null, [element]) is not null;

    public static SourcePoint? OfResource(IResourceDictionary dictionary, object key) =>
        Point(Finder(typeof(IResourceDictionary), typeof(object))?.Invoke(null, [dictionary, key]));

    private static MethodInfo? Finder(params Type[] signature) =>
        Reflect.FindType("Avalonia.Markup.Xaml", "Avalonia.Markup.Xaml.Diagnostics.XamlSourceInfo")
        ?.GetMethod("GetXamlSourceInfo", BindingFlags.Public | BindingFlags.Static, signature);

    private static SourcePoint? Point(object? info)
    {
        return info.Get("SourceUri") is Uri file
            ? new() { File = file.LocalPath, Line = (int)info.Get("LineNumber")!, Column = (int)info.Get("LinePosition")! }
            : null;
    }
}
