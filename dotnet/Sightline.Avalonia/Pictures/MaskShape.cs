using System.Globalization;
using Avalonia.Controls.Presenters;
using Avalonia.Controls.Shapes;
using Avalonia.Layout;
using Avalonia.Media;
using Avalonia.VisualTree;
using Sightline.Agent.Privacy;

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

        var (ownWidth, ownHeight) = (GivenLength(control, Layoutable.WidthProperty), GivenLength(control, Layoutable.HeightProperty));
        var width = ownWidth ?? Math.Max(LabelWidth, GivenLength(control, Layoutable.MinWidthProperty) ?? 0);
        var height = ownHeight ?? Math.Max(LabelHeight, GivenLength(control, Layoutable.MinHeightProperty) ?? 0);
        var left = across switch { HorizontalAlignment.Center => 0.5, HorizontalAlignment.Right => 1, _ => 0 };
        var top = down switch { VerticalAlignment.Center => 0.5, VerticalAlignment.Bottom => 1, _ => 0 };
        // With a size of its own, a visual lies where it does whatever it holds.
        return new(
            ownWidth is null ? room.X + ((room.Width - width) * left) : 0,
            ownHeight is null ? room.Y + ((room.Height - height) * top) : 0,
            width,
            height);
    }

    /// <summary>Null for a length that is automatic or follows a secret: a strength meter's, or that of a combo box's copy of its item.</summary>
    public static double? GivenLength(Layoutable control, StyledProperty<double> property) =>
        control.GetValue(property) is not double.NaN and var length && control is not Shape { Fill: VisualBrush }
            && !LiveBindings.Of(control, property).Any(Secrets.IsSecret) ? length : null;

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
            if (area.Height < FontSize || area.Width < label.Width) return;
            context.DrawText(label, new(area.X + Math.Max(0, (LabelWidth - label.Width) / 2), area.Center.Y - (label.Height / 2)));
        }
    }
}
