using System.Reflection;
using Avalonia.Input;

namespace Sightline.ForAvalonia;

/// <summary>Hands events to a window where its platform does. The types are public at run time but hidden from the compiler.</summary>
internal static class RawInput
{
    private const BindingFlags AnyConstructor =
        BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.CreateInstance | BindingFlags.OptionalParamBinding;

    public static Type TypeOf(string name) => typeof(Visual).Assembly.GetType($"Avalonia.{name}", throwOnError: true)!;

    public static object Create(Type type, params object?[] arguments) => Activator.CreateInstance(type, AnyConstructor, null, arguments, null)!;

    /// <summary>Returns whether a handler took it. An earlier event may have closed the window, and then nothing is sent.</summary>
    /// <param name="rest">What the event's constructor takes after the device, the time and the root.</param>
    public static bool Send(TopLevel window, string type, object device, ulong time, params object?[] rest)
    {
        if (window.PlatformImpl.Get("Input") is not Delegate input) return true;
        var raw = Create(TypeOf($"Input.Raw.{type}"), [device, time, window.Get("InputRoot") ?? window, .. rest]);
        input.DynamicInvoke(raw);
        return raw.Get("Handled") is true;
    }

    public static RawInputModifiers FlagsOf(IEnumerable<Modifier> held) => held.Aggregate(RawInputModifiers.None, (flags, modifier) => flags | modifier switch
    {
        Modifier.Ctrl => RawInputModifiers.Control,
        Modifier.Shift => RawInputModifiers.Shift,
        Modifier.Alt => RawInputModifiers.Alt,
        _ => RawInputModifiers.Meta,
    });

    /// <summary>The framework's services, each behind a factory.</summary>
    public static Dictionary<Type, Func<object?>> Services =>
        (Dictionary<Type, Func<object?>>)TypeOf("AvaloniaLocator").GetProperty("CurrentMutable")!.GetValue(null).Get("_registry")!;
}
