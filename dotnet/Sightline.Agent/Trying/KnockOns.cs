using Sightline.Agent.Elements;

namespace Sightline.Agent.Trying;

/// <summary>
/// One change can make others: a lower Maximum moves Value, and a radio button unchecks its neighbour. This watches
/// for them, and keeps them from the app's data from `PauseBindings` until it is disposed.
/// </summary>
internal sealed class KnockOns : IDisposable
{
    private sealed record Watched(object Element, IInputValue Input, object? Value, object? Offered)
    {
        public IDisposable? Pause { get; set; }

        /// <summary>A value that came from the source is not written back to it.</summary>
        public bool HasMoved => !Equals(Input.Value, Value) && Equals(Input.Offered, Offered);
    }

    private readonly List<Watched> _watched;

    public KnockOns(IUiFramework framework, object tried, string name) => _watched = framework.Tree.Everything(hidden: true)
        .SelectMany(element => framework.Trials.InputsOf(element)
            .Where(input => element != tried || input.Name != name)
            .Select(input => new Watched(element, input, input.Value, input.Offered)))
        .ToList();

    public void PauseBindings() => _watched.ForEach(watched => watched.Pause = watched.Input.Pause());

    /// <summary>A value that has changed, and that its binding would have written.</summary>
    public (object Element, string Name)? FirstWrite() =>
        _watched.Find(watched => watched.Pause is not null && watched.HasMoved) is { } found ? (found.Element, found.Input.Name) : null;

    public List<KnockOn> Changes() => _watched.Where(watched => watched.HasMoved)
        .Select(watched => new KnockOn(new(watched.Element), watched.Input.Name, watched.Value, watched.Input.Value))
        .ToList();

    public void Dispose() => _watched.ForEach(watched => watched.Pause?.Dispose());
}

internal sealed record KnockOn(WeakReference<object> Element, string Name, object? Before, object? After)
{
    /// <summary>Leaves alone a value that has been changed again since.</summary>
    public void Undo(IElementTrials trials)
    {
        if (Element.TryGetTarget(out var element) && trials.InputsOf(element).FirstOrDefault(each => each.Name == Name) is { } input
            && Equals(input.Value, After))
        {
            input.Value = Before;
        }
    }
}
