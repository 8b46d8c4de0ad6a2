using System.Reflection;
using Avalonia.Input;
using Pointer = Avalonia.Input.Pointer;

namespace Sightline.ForAvalonia;

/// <summary>
/// A mouse of our own, whose events enter where the platform's do. The real pointer does not move. The types are
/// public at run time but hidden from the compiler.
/// </summary>
internal sealed class Mouse
{
    private const BindingFlags AnyConstructor = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.CreateInstance;

    /// <summary>Clicks are this far apart on our own clock, so that two in a row never count as a double click.</summary>
    private const ulong ClickIntervalMs = 10_000;

    private static readonly Assembly Base = typeof(Pointer).Assembly;
    private static readonly Type EventType = Base.GetType("Avalonia.Input.Raw.RawPointerEventType")!;
    private static readonly Type EventArgs = Base.GetType("Avalonia.Input.Raw.RawPointerEventArgs")!;

    private readonly object _device =
        Create(Base.GetType("Avalonia.Input.MouseDevice")!, new Pointer(Pointer.GetNextFreeId(), PointerType.Mouse, true));
    private ulong _clock;

    public void Click(TopLevel window, Point point)
    {
        _clock += ClickIntervalMs;
        Send(window, "Move", point, RawInputModifiers.None);
        Send(window, "LeftButtonDown", point, RawInputModifiers.LeftMouseButton);
        Send(window, "LeftButtonUp", point, RawInputModifiers.None);
    }

    private void Send(TopLevel window, string type, Point point, RawInputModifiers modifiers)
    {
        // Pressing the button may have closed the window or popup.
        if (window.PlatformImpl.Get("Input") is not Delegate input) return;
        var root = window.Get("InputRoot") ?? window;
        input.DynamicInvoke(Create(EventArgs, _device, _clock, root, Enum.Parse(EventType, type), point, modifiers));
    }

    private static object Create(Type type, params object[] arguments) => Activator.CreateInstance(type, AnyConstructor, null, arguments, null)!;
}
