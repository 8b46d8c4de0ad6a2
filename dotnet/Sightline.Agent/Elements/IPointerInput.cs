namespace Sightline.Agent.Elements;

/// <summary>A point in a window or popup, in device-independent pixels.</summary>
public readonly record struct Spot(object Surface, double X, double Y);

/// <summary>Where a pointer aimed at a control would land.</summary>
/// <param name="Hit">What is there, if anything.</param>
/// <param name="Spot">Null when the control would not get the input.</param>
/// <param name="Dismisses">An open popup takes the click, and closes.</param>
/// <param name="Covered">What is hit lies over the control, and not behind it.</param>
/// <param name="Locked">The control is set to take no pointer input.</param>
public readonly record struct Aim(object? Hit, Spot? Spot, bool Dismisses = false, bool Covered = false, bool Locked = false);

/// <summary>One use of a pointer. Two presses in it make a double click. Disposing it lets go of everything.</summary>
public interface IGesture : IDisposable
{
    void MoveTo(Spot spot);

    void Press(bool right);

    void Release();

    /// <summary>In notches, with right and down positive.</summary>
    void Wheel(double x, double y);
}

/// <summary>A pointer of our own, whose events enter where the platform's do. The real one does not move.</summary>
public interface IPointerInput
{
    /// <param name="at">From the element's top left. Without it, the first place that reaches the element is taken.</param>
    /// <param name="anyPart">A button or field inside the element will do too.</param>
    Aim AimAt(object element, (double X, double Y)? at = null, bool anyPart = false);

    /// <summary>The middle of what can be seen of the element.</summary>
    Spot? CentreOf(object element);

    /// <summary>What to press for the element's menu or flyout.</summary>
    (object Part, bool Right) MenuOpener(object element);

    /// <summary>How long the pointer must rest on the element before its tooltip shows. Null if it has none, or that is showing.</summary>
    int? TooltipDelay(object element);

    /// <summary>A tooltip goes when the pointer moves on, so one that lies over the element's window is no obstacle.</summary>
    void CloseTooltips(object element);

    IGesture Begin(IReadOnlyList<Modifier> held);
}
