using System.Globalization;
using Avalonia.Controls.Presenters;
using Avalonia.Layout;
using Avalonia.Media;
using Avalonia.VisualTree;

namespace Sightline.ForAvalonia;

/// <summary>The place and look of a mask, in the coordinates of the visual that it replaces.</summary>
internal static class MaskShape
{
    private const double FontSize = 12;
    private const double LabelWidth = 72;
    private const double LabelHeight = 16;

    /// <summary>A mask of a fixed size is aligned as the visual is, in the room that its parent gives it.</summary>
    public static Rect AreaOf(Visual visual, Mask mask)
    {
        if (mask.Fills || visual is not Layoutable control) return new(visual.Bounds.Size);
        var (across, down) = (control.HorizontalAlignment, control.VerticalAlignment);
        var room = LayoutInformation.GetPreviousArrangeBounds(control) ?? control.Bounds;
        if (control.GetVisualParent() is ContentPresenter presenter)
        {
            room = new Rect(presenter.Bounds.Size).Deflate(presenter.Padding + presenter.BorderThickness);
            if (presenter.HorizontalContentAlignment != HorizontalAlignment.Stretch) across = presenter.HorizontalContentAlignment;
            if (presenter.VerticalContentAlignment != VerticalAlignment.Stretch) down = presenter.VerticalContentAlignment;
        }
        room = room.Deflate(control.Margin).Translate(-(Vector)control.Bounds.Position);

        var width = double.IsNaN(control.Width) ? Math.Max(LabelWidth, control.MinWidth) : control.Width;
        var height = double.IsNaN(control.Height) ? Math.Max(LabelHeight, control.MinHeight) : control.Height;
        // With a size of its own, a visual lies where it does whatever it holds.
        var x = !double.IsNaN(control.Width) ? 0 : room.X + ((room.Width - width) * across switch { HorizontalAlignment.Center => 0.5, HorizontalAlignment.Right => 1, _ => 0 });
        var y = !double.IsNaN(control.Height) ? 0 : room.Y + ((room.Height - height) * down switch { VerticalAlignment.Center => 0.5, VerticalAlignment.Bottom => 1, _ => 0 });
        return new(x, y, width, height);
    }

    public static void Draw(DrawingContext context, Visual visual, Mask mask)
    {
        var area = AreaOf(visual, mask);
        var label = new FormattedText(mask.Label, CultureInfo.InvariantCulture, FlowDirection.LeftToRight, Typeface.Default, FontSize, Brushes.White);
        // A right-to-left layout mirrors all that is in it, and only text turns itself back.
        var isMirrored = visual.GetSelfAndVisualAncestors().Count(step => step.HasMirrorTransform) % 2 == 1;
        using (context.PushClip(area))
        using (context.PushTransform(isMirrored ? new Matrix(-1, 0, 0, 1, area.Left + area.Right, 0) : Matrix.Identity))
        {
            context.FillRectangle(Brushes.DimGray, area);
            context.DrawText(label, new(area.X + Math.Max(0, (LabelWidth - label.Width) / 2), area.Center.Y - (label.Height / 2)));
        }
    }
}
