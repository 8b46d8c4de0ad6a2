namespace Sightline.Agent.Elements;

/// <summary>A value made ready for a control, or the reason why it cannot be set.</summary>
/// <param name="Apply">Sets it, and returns whether a binding had to be committed.</param>
/// <param name="Obstacle">Together with `Apply`, a limit that holds only for a person.</param>
public readonly record struct ValueWrite(Func<bool>? Apply, Obstacle? Obstacle = null);

/// <summary>One direction in which something scrolls.</summary>
public readonly record struct ScrollAxis(double Offset, double Maximum, double Page, Action<double> MoveTo);

/// <summary>How controls are worked. A member that returns an action only prepares it, and gives null for a control that has no such action.</summary>
public interface IElementActions
{
    IPointerInput Pointer { get; }
    IKeyboardInput Keyboard { get; }
    IElementRows Rows { get; }

    /// <summary>The modal window that keeps input from the element.</summary>
    object? BlockingModal(object element);

    /// <summary>Scrolls the element into view, and returns whether it had to.</summary>
    bool BringIntoView(object element);

    /// <summary>Completes when hit-testing knows the present layout.</summary>
    Task NextFrame(object element);

    /// <summary>Like <see cref="NextFrame"/>, but null when nothing is waiting to be drawn.</summary>
    Task? PendingFrame(object element);

    /// <summary>On any thread: whether the type animates a change of page or content.</summary>
    bool IsTransition(Type type);

    ValueWrite PrepareValue(object element, string value);

    Action? PrepareInvoke(object element);

    Action? PrepareToggle(object element);

    /// <summary>Null for a control that does not open.</summary>
    bool? IsExpanded(object element);

    void SetExpanded(object element, bool expanded);

    /// <summary>Of the element's own scroller, or else of the nearest one round it. Null if all of its content fits that way.</summary>
    ScrollAxis? AxisOf(object element, bool vertical);
}
