using Avalonia.VisualTree;

namespace Sightline.ForAvalonia;

/// <summary>Where visuals appear, counted from the top left of their window as the screen shows it.</summary>
internal static class Placement
{
    /// <summary>A popup takes no room itself, and stands for its content.</summary>
    public static Visual? Drawn(object element) => element is Popup popup ? popup.Child : (Visual)element;

    /// <summary>What is left of a part of the visual after its ancestors' clipping.</summary>
    public static Rect InView(Visual visual, Rect part, TopLevel window)
    {
        if (TopLevel.GetTopLevel(visual) is null) return default;
        for (; visual is not TopLevel && visual.GetVisualParent() is { } parent; visual = parent)
        {
            part = part.TransformToAABB(ToParent(visual));
            if (Geometry.Clips(parent)) part = part.Intersect(new Rect(parent.Bounds.Size));
        }
        return part.TransformToAABB(ToWindow(visual, window));
    }

    public static Matrix ToWindow(Visual visual, TopLevel window)
    {
        if (visual is not TopLevel surface) return visual.GetVisualParent() is { } parent ? ToParent(visual) * ToWindow(parent, window) : Matrix.Identity;
        var mirror = surface.HasMirrorTransform ? new Matrix(-1, 0, 0, 1, surface.Bounds.Width, 0) : Matrix.Identity;
        if (surface == window) return mirror;
        // A native popup is a window of its own, so only the desktop knows where it is.
        var (own, other) = (RootOf(window), RootOf(surface));
        var corner = own.PointToClient(other.PointToScreen(CornerIn(other, surface))) - CornerIn(own, window);
        return mirror * Matrix.CreateTranslation(corner);
    }

    public static Matrix ToParent(Visual visual)
    {
        var parent = visual.GetVisualParent()!;
        var transform = visual.TransformToVisual(parent) ?? default;
        // In version 11 only the compositor moves an adorner to what it adorns.
        return parent is AdornerLayer && visual.RenderTransform is null or { Value.IsIdentity: true }
            && AdornerLayer.GetAdornedElement(visual)?.TransformToVisual(parent) is { } toAdorned
            ? transform * toAdorned
            : transform;
    }

    /// <summary>In version 12 a window lies in a host, which also holds a frame that Avalonia draws.</summary>
    private static Visual RootOf(TopLevel surface) => surface.GetSelfAndVisualAncestors().Last();

    private static Point CornerIn(Visual root, TopLevel surface) => root == surface ? default : surface.Bounds.Position;
}
