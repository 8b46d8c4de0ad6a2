using Avalonia.Input;
using Avalonia.Rendering.Composition;
using Avalonia.VisualTree;

namespace Sightline.ForAvalonia;

internal sealed class AvaloniaActions(IElementTree tree) : IElementActions
{
    /// <summary>Where to try, as fractions of the control's size: a check box that stretches is empty in its middle.</summary>
    public static readonly Point[] Spots = [new(0.5, 0.5), new(0.1, 0.5), new(0.02, 0.5), new(0.9, 0.5), new(0.5, 0.2), new(0.5, 0.8)];

    private Mouse? _mouse;

    public object? BlockingModal(object element) => tree.SelfAndAncestors(element).Last() is Window window ? Modals.Over(window) : null;

    public bool BringIntoView(object element)
    {
        if (element is not Control control) return false;
        var before = Geometry.VisiblePart(control);
        if (before.Width > 0 && before.Height > 0) return false;
        control.BringIntoView();
        control.UpdateLayout();
        return Geometry.VisiblePart(control) != before;
    }

    public Task NextFrame(object element) =>
        ElementComposition.GetElementVisual((Visual)element)?.Compositor.RequestCommitAsync() ?? Task.CompletedTask;

    public Aim AimAt(object element)
    {
        var target = Handle((Visual)element);
        if (TopLevel.GetTopLevel(target) is not { } window || Geometry.VisiblePart(target) is not { Width: > 0, Height: > 0 } area) return default;
        Visual? first = null;
        Visual? cover = null;
        foreach (var spot in Spots)
        {
            var point = PointIn(area, spot);
            var hit = window.InputHitTest(point, enabledElementsOnly: false) as Visual;
            first ??= hit;
            if (cover is null && hit is not null && !Holds(target, hit)
                && window.GetInputElementsAt(point, enabledElementsOnly: false).Any(under => Holds(target, under)))
            {
                cover = hit;
            }
            var dismisses = hit?.GetType().Name == "LightDismissOverlayLayer";
            if (dismisses || (hit is not null && Reaches(hit, (Visual)element)))
            {
                return new(hit, () => (_mouse ??= new()).Click(window, point), dismisses);
            }
        }
        return new((cover ?? first) is { } landing ? Shown(landing) : null, null, Covered: cover is not null);
    }

    public static bool Holds(Visual control, object? hit) => hit is Visual visual && (visual == control || control.IsVisualAncestorOf(visual));

    public static Point PointIn(Rect area, Point spot) => new(area.X + (area.Width * spot.X), area.Y + (area.Height * spot.Y));

    public ValueWrite PrepareValue(object element, string value) => ValueWrites.Prepare((Visual)element, value);

    /// <summary>An expander or tree item is clicked on its header, not on what it has opened.</summary>
    private static Visual Handle(Visual element) => element is Expander or TreeViewItem
        ? element.GetVisualDescendants()
            .FirstOrDefault(part => part.TemplatedParent == element && part.Name is "ExpanderHeader" or "PART_toggle" or "PART_Header" or "PART_HeaderPresenter") ?? element
        : element;

    /// <summary>A click that lands on a button or field inside the target is that control's, not the target's.</summary>
    private bool Reaches(Visual hit, Visual target)
    {
        foreach (var step in hit.GetSelfAndVisualAncestors())
        {
            if (step == target) return true;
            if (step is Button or TextBox or ComboBox && !tree.TraitsOf(step).IsPart) break;
        }
        // Text has no background, and a click on it is meant for the control that it labels.
        return target is TextBlock && Shown(hit) is not TopLevel and var holder && holder.IsVisualAncestorOf(target)
            && Roles.IsNamedByContent(tree.TraitsOf(holder).Role ?? "");
    }

    /// <summary>The control that a template part belongs to.</summary>
    public static Visual Shown(Visual hit) => hit.TemplatedParent is Visual owner ? Shown(owner) : hit;
}
