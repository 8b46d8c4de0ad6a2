using Avalonia;
using Avalonia.Controls;
using Avalonia.Media;

namespace Cases.Trying;

[Flags]
public enum Edges { None = 0, Top = 1, Bottom = 2 }

/// <summary>Each Fault makes it throw at another stage.</summary>
public enum Fault { None, Change, Measure, Render }

public sealed class Gauge : Control
{
    public static readonly StyledProperty<Fault> FaultProperty = AvaloniaProperty.Register<Gauge, Fault>(nameof(Fault));
    public static readonly StyledProperty<Edges> EdgesProperty = AvaloniaProperty.Register<Gauge, Edges>("Edges");
    public static readonly StyledProperty<GridLength> GapProperty = AvaloniaProperty.Register<Gauge, GridLength>("Gap");
    public static readonly StyledProperty<int?> TicksProperty = AvaloniaProperty.Register<Gauge, int?>("Ticks", 3, validate: ticks => ticks is not < 0);
    public static readonly StyledProperty<string?> FaceProperty = AvaloniaProperty.Register<Gauge, string?>("Face");

    static Gauge() => AffectsMeasure<Gauge>(FaultProperty);

    public Fault Fault => GetValue(FaultProperty);

    public override void Render(DrawingContext context) => ThrowAt(Fault.Render);

    protected override Size MeasureOverride(Size availableSize)
    {
        ThrowAt(Fault.Measure);
        return default;
    }

    protected override void OnPropertyChanged(AvaloniaPropertyChangedEventArgs change)
    {
        base.OnPropertyChanged(change);
        if (change.Property == FaultProperty) ThrowAt(Fault.Change);
    }

    private void ThrowAt(Fault stage)
    {
        if (Fault == stage) throw new InvalidOperationException($"Failed at {stage} for {Secrets.Planted.Pin}.");
    }
}
