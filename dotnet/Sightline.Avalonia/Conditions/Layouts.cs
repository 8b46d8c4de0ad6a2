using Avalonia.Controls.Presenters;
using Avalonia.Layout;
using Avalonia.VisualTree;

namespace Sightline.ForAvalonia;

/// <summary>Reads the outcome of the last layout pass.</summary>
internal static class Layouts
{
    private const double LittleLeft = 0.5;

    private static readonly StyledProperty<double>[] Sizes =
        [Layoutable.WidthProperty, Layoutable.HeightProperty, Layoutable.MaxWidthProperty, Layoutable.MaxHeightProperty];

    public static IEnumerable<(object Element, Box Box)> Boxes(Visual element) => Clippings(element).Select(each =>
    {
        var (step, left) = each;
        var grid = step.GetVisualParent() as Grid;
        var control = step as Control;
        return ((object)step, new Box
        {
            Id = 0,
            Width = Math.Round(step.Bounds.Width, 1),
            Height = Math.Round(step.Bounds.Height, 1),
            Transparent = step.Opacity == 0,
            Panel = KindOf(step),
            Left = Math.Round(left, 2),
            Endless = control is not null && IsEndless(control, sideways: element is TextBlock),
            Folds = step.TemplatedParent is SplitView && step.Name == "PART_PaneRoot" || step is TransitioningContentControl or Carousel,
            ZeroedBy = Array.Find(Sizes, size => step.GetValue(size) == 0)?.Name,
            Row = control is null ? null : grid?.RowDefinitions.ElementAtOrDefault(Math.Min(Grid.GetRow(control), grid.RowDefinitions.Count - 1))?.Height.ToString(),
            Column = control is null ? null : grid?.ColumnDefinitions.ElementAtOrDefault(Math.Min(Grid.GetColumn(control), grid.ColumnDefinitions.Count - 1))?.Width.ToString(),
        });
    });

    public static bool LacksRoom(Visual element)
    {
        foreach (var (step, left) in Clippings(element))
        {
            if (step != element && KindOf(step) == PanelKind.Scroll) return false;
            if (left < LittleLeft || step.Opacity == 0) return true;
        }
        return false;
    }

    /// <summary>A scroller that is offered endless height takes all that its content wants, and so never scrolls. So it is with text that should wrap, and endless width.</summary>
    public static bool IsUnbounded(Visual element)
    {
        if (element is TextBlock { TextWrapping: not Avalonia.Media.TextWrapping.NoWrap } text)
        {
            return IsEndless(text, sideways: true) && double.IsNaN(text.Width) && double.IsInfinity(text.MaxWidth)
                && Geometry.VisiblePart(text) is { Height: > 0 } part && part.Width < text.Bounds.Width - 1;
        }
        if (element is not TemplatedControl { TemplatedParent: null } control
            || control is not (ScrollViewer or ListBox or TreeView) && RoleMap.RoleOf(control) != "grid")
        {
            return false;
        }
        return IsEndless(control, sideways: false) && double.IsNaN(control.Height) && double.IsInfinity(control.MaxHeight)
            && control.Bounds.Height > 0;
    }

    private static bool IsEndless(Control control, bool sideways) =>
        LayoutInformation.GetPreviousMeasureConstraint(control) is { } offer && double.IsPositiveInfinity(sideways ? offer.Width : offer.Height);

    private static PanelKind KindOf(Visual step) => step switch
    {
        ScrollContentPresenter { CanVerticallyScroll: true } or ScrollContentPresenter { CanHorizontallyScroll: true } => PanelKind.Scroll,
        _ when step.GetType().Name is "DataGridRowsPresenter" or "DataGridCellsPresenter" or "DataGridColumnHeadersPresenter" => PanelKind.Scroll,
        StackPanel => PanelKind.Stack,
        Grid => PanelKind.Grid,
        Canvas => PanelKind.Canvas,
        DockPanel => PanelKind.Dock,
        _ => PanelKind.Other,
    };

    /// <summary>The element and each ancestor up to its window, with the share of the element that is still unclipped there.</summary>
    private static IEnumerable<(Visual Step, double Left)> Clippings(Visual element)
    {
        var part = new Rect(element.Bounds.Size);
        var left = part is { Width: > 0, Height: > 0 } ? 1.0 : 0;
        yield return (element, left);
        for (var step = element; step is not TopLevel && step.GetVisualParent() is { } parent; step = parent)
        {
            part = Geometry.InParent(part, step, parent);
            if (left > 0 && Geometry.Clips(parent))
            {
                var kept = part.Intersect(new Rect(parent.Bounds.Size));
                left *= kept is { Width: > 0, Height: > 0 } ? kept.Width * kept.Height / (part.Width * part.Height) : 0;
                part = kept;
            }
            yield return (parent, left);
        }
    }
}
