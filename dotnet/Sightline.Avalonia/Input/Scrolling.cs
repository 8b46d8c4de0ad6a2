using Avalonia.VisualTree;

namespace Sightline.ForAvalonia;

internal static class Scrolling
{
    public static ScrollAxis? AxisOf(Visual element, bool vertical)
    {
        var own = element.GetSelfAndVisualDescendants().Where(each => each == element || each.TemplatedParent == element);
        // A window or a view is scrolled by the largest scroller in it, and anything else by the nearest one round it.
        var inside = element is TopLevel or UserControl or Panel or Decorator or Popup or TabControl
            ? ((element as Popup)?.Child ?? element).GetVisualDescendants().Where(each => each is { IsEffectivelyVisible: true } and (ScrollViewer or TemplatedControl { TemplatedParent: null }))
                .OrderByDescending(each => each.Bounds.Width * each.Bounds.Height)
            : Enumerable.Empty<Visual>();
        var dropDown = (element as ComboBox)?.Presenter?.GetVisualAncestors().Where(_ => ((ComboBox)element).IsDropDownOpen) ?? [];
        return own.Concat(dropDown).Concat(inside).Concat(element.GetVisualAncestors()).Select(each => Of(each, vertical)).FirstOrDefault(axis => axis?.Maximum >= 1);
    }

    private static ScrollAxis? Of(Visual element, bool vertical)
    {
        if (element is ScrollViewer viewer)
        {
            return vertical
                ? new(viewer.Offset.Y, viewer.ScrollBarMaximum.Y, viewer.Viewport.Height, to => viewer.SetCurrentValue(ScrollViewer.OffsetProperty, viewer.Offset.WithY(to)))
                : new(viewer.Offset.X, viewer.ScrollBarMaximum.X, viewer.Viewport.Width, to => viewer.SetCurrentValue(ScrollViewer.OffsetProperty, viewer.Offset.WithX(to)));
        }
        // A DataGrid has scroll bars and no viewer.
        if (element.Get(vertical ? "_vScrollBar" : "_hScrollBar") is not ScrollBar { IsVisible: true } bar) return null;
        return new(bar.Value, bar.Maximum, bar.ViewportSize, to =>
        {
            bar.SetCurrentValue(RangeBase.ValueProperty, to);
            element.Call(vertical ? "ProcessVerticalScroll" : "ProcessHorizontalScroll", ScrollEventType.ThumbTrack);
        });
    }
}
