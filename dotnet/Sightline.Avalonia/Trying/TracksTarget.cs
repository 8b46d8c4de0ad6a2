using Sightline.Agent.Trying;

namespace Sightline.ForAvalonia;

/// <summary>A grid's RowDefinitions or ColumnDefinitions. XAML writes them as one attribute, and each length is a property of its own definition.</summary>
internal sealed class TracksTarget(string name, IReadOnlyList<DefinitionBase> tracks, AvaloniaProperty length) : ITrialTarget
{
    /// <summary>Not a string, so that it is reported as a value and not as text.</summary>
    private readonly record struct Lengths(string Text)
    {
        public override string ToString() => Text;
    }

    public static TracksTarget? Find(StyledElement element, string name) => (element, name.ToLowerInvariant()) switch
    {
        (Grid grid, "rowdefinitions") => new(nameof(Grid.RowDefinitions), grid.RowDefinitions, RowDefinition.HeightProperty),
        (Grid grid, "columndefinitions") => new(nameof(Grid.ColumnDefinitions), grid.ColumnDefinitions, ColumnDefinition.WidthProperty),
        _ => null,
    };

    public string Name => name;

    public Notation Notation => new($"one length such as 120, Auto or 2* for each of its {tracks.Count} definitions, joined by commas", text =>
    {
        var lengths = GridLength.ParseLengths(text).ToList();
        return lengths.Count == tracks.Count ? new Lengths(string.Join(",", lengths)) : throw new FormatException();
    });

    public object? Value => new Lengths(string.Join(",", tracks.Select(track => track.GetValue(length))));

    public object? Shown => Value;

    public bool IsAppearance => true;

    public bool IsStandard => true;

    public TryRefusal? Obstacle => null;

    public IOverride Prepare(TriedValue value) => new Resized([.. tracks.Zip(GridLength.ParseLengths(value.Value!.ToString()!))], length);

    private sealed class Resized(List<(DefinitionBase Track, GridLength Length)> wanted, AvaloniaProperty length) : IOverride
    {
        private readonly Stack<IDisposable> _changes = [];

        public bool PausesBinding { get; private set; }

        public bool IsInPlace => false;

        public void Apply()
        {
            foreach (var (track, value) in wanted)
            {
                if (WriteBacks.Pause(track, LiveBindings.ExpressionOf(track, length)) is { } pause)
                {
                    _changes.Push(pause);
                    PausesBinding = true;
                }
                var layer = new LayeredValue(track, length);
                _changes.Push(layer);
                layer.Set(value);
            }
        }

        public void Undo()
        {
            while (_changes.TryPop(out var change)) change.Dispose();
        }
    }
}
