namespace Sightline.Agent.Elements;

/// <summary>Where a pointer aimed at a control would land.</summary>
/// <param name="Hit">What is there, if anything.</param>
/// <param name="Click">Sends the click. Null when the control would not get it.</param>
/// <param name="Dismisses">An open popup takes the click, and closes.</param>
/// <param name="Covered">What is hit lies over the control, and not behind it.</param>
public readonly record struct Aim(object? Hit, Action? Click, bool Dismisses = false, bool Covered = false);

/// <summary>A value made ready for a control, or the reason why it cannot be set.</summary>
/// <param name="Apply">Sets it, and returns whether a binding had to be committed.</param>
public readonly record struct ValueWrite(Func<bool>? Apply, Obstacle? Obstacle = null);

public interface IElementActions
{
    /// <summary>The modal window that keeps input from the element.</summary>
    object? BlockingModal(object element);

    /// <summary>Scrolls the element into view, and returns whether it had to.</summary>
    bool BringIntoView(object element);

    /// <summary>Completes when hit-testing knows the present layout.</summary>
    Task NextFrame(object element);

    Aim AimAt(object element);

    ValueWrite PrepareValue(object element, string value);
}
