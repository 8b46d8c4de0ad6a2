using Avalonia.VisualTree;

namespace Sightline.ForAvalonia;

internal static class Geometry
{
    /// <summary>What is left of an element after its ancestors' clipping, in its window's coordinates.</summary>
    public static Rect VisiblePart(Visual element)
    {
        var part = new Rect(element.Bounds.Size);
        for (var step = element; step is not TopLevel && step.GetVisualParent() is { } parent; step = parent)
        {
            part = step.RenderTransform is null ? part.Translate(step.Bounds.Position) : part.TransformToAABB(step.TransformToVisual(parent) ?? default);
            if (parent.ClipToBounds || parent is TopLevel) part = part.Intersect(new Rect(parent.Bounds.Size));
        }
        return part;
    }
}
