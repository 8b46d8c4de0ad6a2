using System.Windows.Input;
using Sightline.Agent.Code;
using Sightline.Agent.Elements;
using Sightline.Agent.Exceptions;
using Sightline.Agent.Facts;

namespace Sightline.Agent.Acting;

/// <summary>What actions leave behind apart from the tree: unfinished work and failed bindings. It keeps none of it alive.</summary>
internal sealed class ActivityLog(IUiFramework framework, ElementIds ids)
{
    private const int MaxRunning = 100;
    private const int MaxFailures = 500;
    private const int MaxFailuresReported = 20;

    private readonly List<(int Id, Func<string?> NameWhileRunning)> _running = [];
    private readonly Queue<(int Serial, WeakReference<object> Element, string Property)> _failures = [];
    private int _started;
    private int _failed;

    public void Watch() => framework.Properties.WatchFailures(NoteFailure);

    /// <summary>Returns whether the action on this element has left anything running.</summary>
    public bool Track(object element, List<StartedTask> tasks)
    {
        var probe = tasks.Count > 0 ? ProbeOf(tasks.ConvertAll(each => (new WeakReference<Task>(each.Task), each.Name)))
            : framework.Properties.CommandOf(element)?.Command is { } command ? ProbeOf(new(command), NameOf(element, command))
            : null;
        if (probe?.Invoke() is null) return false;
        if (_running.Count == MaxRunning) _running.RemoveAt(0);
        _running.Add((++_started, probe));
        return true;
    }

    public Activity Read(int? since)
    {
        Watch();
        var running = _running.Select(each => (each.Id, Name: each.NameWhileRunning())).Where(each => each.Name is not null).ToList();
        _running.RemoveAll(each => !running.Exists(other => other.Id == each.Id));
        List<(int Serial, WeakReference<object> Element, string Property)> failures;
        lock (_failures) failures = [.. _failures];
        return new()
        {
            Running = running.ConvertAll(each => new Work { Id = each.Id, Name = each.Name! }),
            Thrown = ExceptionLog.Thrown,
            BindingsFailed = failures.Count > 0 ? failures[^1].Serial : 0,
            Failing = [.. failures.Where(failure => failure.Serial > since)
                .Select(failure => (Element: failure.Element.TryGetTarget(out var element) ? element : null, failure.Property))
                .Where(failure => failure.Element is not null && FailsStill(failure.Element, failure.Property))
                // The rows of a list fail alike.
                .DistinctBy(failure => (framework.Tree.SourceOf(failure.Element!) is { } at ? (at.File, at.Line, at.Column) : failure.Element, failure.Property))
                .Take(MaxFailuresReported)
                .Select(failure => new FailingBinding { Id = ids.Of(failure.Element!), Property = failure.Property })],
        };
    }

    private static Func<string?> ProbeOf(List<(WeakReference<Task> Task, string Name)> tasks) =>
        () => tasks.Find(each => each.Task.TryGetTarget(out var task) && !task.IsCompleted).Name;

    /// <summary>For a command that runs an observable, where there is no task to see.</summary>
    private static Func<string?> ProbeOf(WeakReference<ICommand> command, string name) =>
        () => command.TryGetTarget(out var target) && CommandReader.IsRunning(target) ? name : null;

    private string NameOf(object element, ICommand command) =>
        framework.Properties.Read(element, "Command")?.Bindings is [{ Steps: [.., var last] }] ? last.Name : Types.NameOf(command.GetType());

    /// <summary>Bindings often fail for a moment while their view is being put together.</summary>
    private bool FailsStill(object element, string property) => ids.IsInWindow(element)
        && (framework.Tree.TraitsOf(element).IsAuthored || framework.Tree.IsInOwnTemplate(element))
        && framework.Properties.Read(element, property)?.Bindings.Any(binding => binding.Failed) == true;

    private void NoteFailure(object element, string property)
    {
        lock (_failures)
        {
            if (_failures.Count == MaxFailures) _failures.Dequeue();
            _failures.Enqueue((++_failed, new(element), property));
        }
    }
}
