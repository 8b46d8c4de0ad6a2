using Avalonia.Input;

namespace Sightline.ForAvalonia;

/// <summary>Each gesture has a mouse of its own, so two clicks in a row never count as a double click, and no closed window stays captured.</summary>
internal sealed class MouseGesture : IGesture
{
    private static readonly Type EventType = RawInput.TypeOf("Input.Raw.RawPointerEventType");
    private static readonly Type DragSource = RawInput.TypeOf("Input.Platform.IPlatformDragSource");
    private static readonly Type InProcessDragSource = typeof(Control).Assembly.GetType("Avalonia.Platform.InProcessDragSource", throwOnError: true)!;
    private static readonly int PointerId = Pointer.GetNextFreeId();

    private readonly Pointer _pointer = new(PointerId, PointerType.Mouse, true);
    private readonly object _device;
    private readonly RawInputModifiers _keys;
    private readonly Func<object?>? _platformDragSource;

    // The clock stands still, so that a slow handler cannot turn a double click into two clicks.
    private readonly ulong _time = (ulong)Environment.TickCount64;
    private Spot _spot;
    private RawInputModifiers _button;

    public MouseGesture(IReadOnlyList<Modifier> held)
    {
        _device = RawInput.Create(RawInput.TypeOf("Input.MouseDevice"), _pointer);
        _keys = RawInput.FlagsOf(held);
        // The system's drag and drop follows the real pointer, and would drop wherever that is.
        _platformDragSource = RawInput.Services.GetValueOrDefault(DragSource);
        RawInput.Services[DragSource] = () => RawInput.Create(InProcessDragSource);
    }

    private TopLevel Window => (TopLevel)_spot.Surface;

    private Point Position => new(_spot.X, _spot.Y);

    public void MoveTo(Spot spot)
    {
        _spot = spot;
        Send("Move");
    }

    public void Press(bool right)
    {
        // The first click of two may have opened a dialog, and only the platform keeps input from its owner.
        if (Window is Window owner && Modals.Over(owner) is not null) return;
        _button = right ? RawInputModifiers.RightMouseButton : RawInputModifiers.LeftMouseButton;
        Send(right ? "RightButtonDown" : "LeftButtonDown");
    }

    public void Release()
    {
        (var button, _button) = (_button, RawInputModifiers.None);
        if (button != RawInputModifiers.None) Send(button == RawInputModifiers.RightMouseButton ? "RightButtonUp" : "LeftButtonUp");
    }

    public void Wheel(double x, double y) => RawInput.Send(Window, "RawMouseWheelEventArgs", _device, _time, Position, new Vector(-x, -y), _keys);

    public void Dispose()
    {
        if (_platformDragSource is null) RawInput.Services.Remove(DragSource);
        else RawInput.Services[DragSource] = _platformDragSource;
        _pointer.Capture(null);
        Release();
    }

    private void Send(string type) =>
        RawInput.Send(Window, "RawPointerEventArgs", _device, _time, Enum.Parse(EventType, type), Position, _keys | _button);
}
