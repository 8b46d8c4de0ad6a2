using Sightline.Agent.Elements;
using Sightline.Agent.Facts;
using Sightline.Agent.Hosting;
using Sightline.Agent.Privacy;

namespace Sightline.Agent.Acting;

/// <summary>Does to a control only what a person could, then waits for the UI to come to rest.</summary>
internal sealed class Actor(IUiFramework framework, UiThread thread, ElementIds ids, Nodes nodes)
{
    private const int MaxSettleMs = 2_000;
    private const int MaxFrameWaitMs = 500;

    /// <summary>Hit-testing sees a new or moved control only after a frame has been drawn.</summary>
    private const int FramesBeforeGivingUp = 3;

    public ActOutcome Act(ActParams action, Deadline deadline)
    {
        var outcome = new ActOutcome();
        for (var frames = 0; ; frames++)
        {
            var nextFrame = thread.Run<Task?>(deadline, finish => Attempt(action, outcome, finish));
            if (outcome.Obstacle is null) break;
            if (nextFrame is null || frames == FramesBeforeGivingUp) return outcome;
            Task.WaitAny([nextFrame], MaxFrameWaitMs);
        }

        outcome.Busy = !thread.WaitForIdle(Math.Min(MaxSettleMs, deadline.RemainingMs));
        try
        {
            outcome.Running = thread.Run(deadline, () => IsRunning(action.Id));
        }
        catch (FaultException fault) when (fault.Kind == FaultKind.Frozen)
        {
            throw new FaultException(FaultKind.Unfinished);
        }
        return outcome;
    }

    /// <summary>What each action would meet, found without doing or scrolling anything.</summary>
    public Prospects Foresee(object element)
    {
        var blocked = Blocked(element);
        var click = new Prospect { Action = ActionKind.Click, Obstacle = blocked };
        click.Scrolls = blocked is null && !framework.Tree.IsInView(element)
            && framework.Tree.BoundsOf(element) is null or { Width: > 0, Height: > 0 };
        if (blocked is null && !click.Scrolls)
        {
            var aim = framework.Actions.AimAt(element);
            (click.Dismisses, click.Obstacle) = (aim.Dismisses, ObstacleTo(aim));
        }

        // A control that takes only numbers or dates refuses this text by saying what it does take.
        var refusal = framework.Actions.PrepareValue(element, "?").Obstacle;
        if (refusal?.Kind == ObstacleKind.NoValue) return new() { Actions = [click] };
        var readOnly = refusal?.Kind == ObstacleKind.ReadOnly ? refusal : null;
        return new() { Actions = [click, new() { Action = ActionKind.SetValue, Obstacle = blocked ?? readOnly, Expected = refusal?.Expected }] };
    }

    /// <summary>Finishes with the frame to wait for, if another try could succeed.</summary>
    private void Attempt(ActParams action, ActOutcome outcome, Action<Task?> finish)
    {
        framework.FindPasswords();
        var element = ids.Resolve(action.Id);
        outcome.Obstacle = Blocked(element);
        var perform = outcome.Obstacle is not null ? null
            : action.Action == ActionKind.Click ? PrepareClick(element, outcome)
            : PrepareValue(element, action.Value ?? "", outcome);
        if (perform is null)
        {
            finish(outcome.Obstacle!.Kind is ObstacleKind.Covered or ObstacleKind.Unreachable ? framework.Actions.NextFrame(element) : null);
            return;
        }

        // Answered first, because a handler that shows a dialog in a nested message loop does not return until it closes.
        finish(null);
        try
        {
            using (OwnWork.Suspend()) perform();
        }
        catch (Exception error)
        {
            outcome.Threw = Secrets.Describe(error.GetBaseException());
        }
    }

    private Obstacle? Blocked(object element)
    {
        var node = nodes.Of(element);
        if (node.Hidden) return new() { Kind = ObstacleKind.Hidden };
        if (framework.Actions.BlockingModal(element) is { } modal) return new() { Kind = ObstacleKind.Modal, By = nodes.Of(modal) };
        return node.Disabled ? new() { Kind = ObstacleKind.Disabled } : null;
    }

    private Action? PrepareClick(object element, ActOutcome outcome)
    {
        outcome.Scrolled |= framework.Actions.BringIntoView(element);
        var aim = framework.Actions.AimAt(element);
        (outcome.Dismissed, outcome.Obstacle) = (aim.Dismisses, ObstacleTo(aim));
        return aim.Click;
    }

    private Obstacle? ObstacleTo(Aim aim)
    {
        var (hit, click, _, covered) = aim;
        return click is not null ? null : new() { Kind = covered ? ObstacleKind.Covered : ObstacleKind.Unreachable, By = hit is null ? null : nodes.Of(hit) };
    }

    private Action? PrepareValue(object element, string value, ActOutcome outcome)
    {
        var (apply, obstacle) = framework.Actions.PrepareValue(element, value);
        outcome.Obstacle = obstacle;
        return apply is null ? null : () => outcome.Committed = apply();
    }

    private bool IsRunning(int id)
    {
        try
        {
            return framework.Properties.CommandOf(ids.Resolve(id))?.Command is { } command && CommandReader.IsRunning(command);
        }
        catch (FaultException gone) when (gone.Kind == FaultKind.Gone)
        {
            return false;
        }
    }
}
