using System.Reflection;

namespace Sightline.ForAvalonia;

/// <summary>Where the XAML compiler says that an object was written: from Avalonia 11.3.12, in Debug builds.</summary>
internal static class XamlSource
{
    public static SourcePoint? Of(object element) => Ask([typeof(object)], element);

    public static SourcePoint? OfResource(IResourceDictionary dictionary, object key) => Ask([typeof(IResourceDictionary), typeof(object)], dictionary, key);

    private static SourcePoint? Ask(Type[] signature, params object[] arguments)
    {
        var info = Reflect.FindType("Avalonia.Markup.Xaml", "Avalonia.Markup.Xaml.Diagnostics.XamlSourceInfo")
            ?.GetMethod("GetXamlSourceInfo", BindingFlags.Public | BindingFlags.Static, signature)
            ?.Invoke(null, arguments);
        return info.Get("SourceUri") is Uri file
            ? new() { File = file.LocalPath, Line = (int)info.Get("LineNumber")!, Column = (int)info.Get("LinePosition")! }
            : null;
    }
}
