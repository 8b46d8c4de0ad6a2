namespace Sightline.Agent.Acting;

/// <summary>An action that was asked for, on the control that it names.</summary>
internal sealed record Errand(object Element, ActParams Wanted, ActOutcome Outcome)
{
    public UiNode Node => Outcome.Target;

    public IReadOnlyList<Modifier> Held => Wanted.Modifiers ?? [];
}

/// <summary>How an action will be done, or why it cannot be. Making one does nothing to the app.</summary>
internal sealed record Move
{
    public static readonly Move Needless = new();

    public Obstacle? Obstacle { get; init; }
    public Mechanism? Mechanism { get; init; }

    /// <summary>The command that it runs, when that is not the control's own.</summary>
    public (System.Windows.Input.ICommand Command, string Name)? Command { get; init; }

    /// <summary>The app has a turn after each, as it has between a person's keystrokes.</summary>
    public IReadOnlyList<Action> Steps { get; init; } = [];

    /// <summary>Runs after the steps, also when one of them threw or has not returned.</summary>
    public Action? Cleanup { get; init; }

    /// <summary>How much longer an effect that the framework delays is worth waiting for. Null once it has come.</summary>
    public Func<int?>? Delay { get; init; }

    /// <summary>Notes the result, once the app has settled.</summary>
    public Action? ReadBack { get; init; }

    public static Move By(Mechanism mechanism, params Action[] steps) => new() { Mechanism = mechanism, Steps = steps };

    public static Move Refused(ObstacleKind kind, UiNode? by = null) => new() { Obstacle = new() { Kind = kind, By = by } };
}
