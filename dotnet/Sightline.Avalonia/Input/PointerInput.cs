using Avalonia.Input;
using Avalonia.VisualTree;

namespace Sightline.ForAvalonia;

internal sealed class PointerInput(IElementTree tree) : IPointerInput
{
    /// <summary>Where to try, as fractions of the control's size: a check box that stretches is empty in its middle.</summary>
    public static readonly Point[] Spots = [new(0.5, 0.5), new(0.1, 0.5), new(0.02, 0.5), new(0.9, 0.5), new(0.5, 0.2), new(0.5, 0.8)];

    public IGesture Begin(IReadOnlyList<Modifier> held) => new MouseGesture(held);

    public Aim AimAt(object element, (double X, double Y)? at = null, bool anyPart = false)
    {
        var target = at is null ? Handle((Visual)element) : (Visual)element;
        if (TopLevel.GetTopLevel(target) is not { } window || Geometry.VisiblePart(target) is not { Width: > 0, Height: > 0 } area) return default;
        Visual? first = null;
        Visual? cover = null;
        Aim? behind = null;
        var points = at is var (x, y) ? [target.TranslatePoint(new(x, y), window) ?? default] : Spots.Select(spot => PointIn(area, spot));
        foreach (var point in points)
        {
            var hit = window.InputHitTest(point, enabledElementsOnly: false) as Visual;
            first ??= hit;
            if (cover is null && hit is not null && !Holds(target, hit)
                && window.GetInputElementsAt(point, enabledElementsOnly: false).Any(under => Holds(target, under)))
            {
                cover = hit;
            }
            var dismisses = hit?.GetType().Name == "LightDismissOverlayLayer";
            if (hit is not null && IsBackdrop(hit, target)) behind ??= new(hit, new(window, point.X, point.Y));
            if (dismisses || (hit is not null && (Reaches(hit, (Visual)element) || ((anyPart || at is not null) && Holds(target, hit)))))
            {
                return new(hit, new(window, point.X, point.Y), dismisses);
            }
        }
        var isLocked = target.GetSelfAndVisualAncestors().Any(step => step is InputElement { IsHitTestVisible: false });
        return behind ?? new((cover ?? first) is { } landing ? Shown(landing) : null, null, Covered: cover is not null, Locked: isLocked);
    }

    public Spot? CentreOf(object element) =>
        Handle((Visual)element) is var target && TopLevel.GetTopLevel(target) is { } window && Geometry.VisiblePart(target) is { Width: > 0, Height: > 0 } area
            ? new(window, area.Center.X, area.Center.Y)
            : null;

    public (object Part, bool Right) MenuOpener(object element) => element switch
    {
        Button { Flyout: not null } => (element, false),
        SplitButton { Flyout: not null } split => (PartOf(split, "PART_SecondaryButton") ?? split, false),
        _ => (element, true),
    };

    public int? TooltipDelay(object element) =>
        ((Visual)element).GetSelfAndVisualAncestors().OfType<Control>().FirstOrDefault(step => ToolTip.GetTip(step) is not null) is { } owner
        && !ToolTip.GetIsOpen(owner) && ToolTip.GetServiceEnabled(owner) && (owner.IsEffectivelyEnabled || ToolTip.GetShowOnDisabled(owner))
            ? ToolTip.GetShowDelay(owner)
            : null;

    public void CloseTooltips(object element)
    {
        foreach (var tip in TopLevel.GetTopLevel((Visual)element)?.GetVisualDescendants().OfType<ToolTip>().ToList() ?? [])
        {
            if (tip.Get("AdornedControl") is Control owner) owner.ClearValue(ToolTip.IsOpenProperty);
        }
    }

    public static bool Holds(Visual control, object? hit) => hit is Visual visual && (visual == control || control.IsVisualAncestorOf(visual));

    public static Point PointIn(Rect area, Point spot) => new(area.X + (area.Width * spot.X), area.Y + (area.Height * spot.Y));

    /// <summary>The control that a template part belongs to.</summary>
    public static Visual Shown(Visual hit) => hit.TemplatedParent is Visual owner ? Shown(owner) : hit;

    /// <summary>An expander or tree item is clicked on its header, not on what it has opened, and a slider is held by its thumb.</summary>
    public static Visual Handle(Visual element) => element switch
    {
        Expander or TreeViewItem => PartOf(element, "ExpanderHeader", "PART_toggle", "PART_Header", "PART_HeaderPresenter"),
        Slider => element.FindDescendantOfType<Thumb>(),
        _ => null,
    } ?? element;

    private static Visual? PartOf(Visual owner, params string[] names) =>
        owner.GetVisualDescendants().FirstOrDefault(part => part.TemplatedParent == owner && names.Contains(part.Name));

    /// <summary>A click that lands on a button or field inside the target is that control's, not the target's.</summary>
    private bool Reaches(Visual hit, Visual target)
    {
        foreach (var step in hit.GetSelfAndVisualAncestors())
        {
            if (step == target) return true;
            if (step is Button or TextBox or ComboBox && !tree.TraitsOf(step).IsPart) break;
        }
        return false;
    }

    /// <summary>Text and pictures are often not hit themselves, and a click on them is meant for the card, row or cell that they lie on.</summary>
    private static bool IsBackdrop(Visual hit, Visual target) => target is TextBlock or Image or PathIcon
        ? Shown(hit) is not TopLevel and var holder && holder.IsVisualAncestorOf(target)
        : GridCells.EditableCellOf(target) is { } cell && Holds(cell, hit);
}
