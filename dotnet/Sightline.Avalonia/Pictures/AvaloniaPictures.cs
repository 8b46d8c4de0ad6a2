using Avalonia.Controls.Presenters;
using Avalonia.Controls.Shapes;
using Avalonia.Layout;
using Avalonia.Media;
using Avalonia.Media.Imaging;
using Avalonia.VisualTree;

namespace Sightline.ForAvalonia;

internal sealed class AvaloniaPictures(Passwords passwords) : IElementPictures
{
    public double ScaleOf(object window) => ((TopLevel)window).RenderScaling;

    public bool IsTransparent(object element) => Placement.Drawn(element) is { Opacity: <= 0 };

    public Region AreaOf(object element, object window, Mask? mask = null)
    {
        if (Placement.Drawn(element) is not { } visual) return default;
        var area = Placement.InView(visual, mask is { } shape ? MaskShape.AreaOf(visual, shape) : new(visual.Bounds.Size), (TopLevel)window);
        return new(area.Left, area.Top, area.Right, area.Bottom);
    }

    public string? TextOf(object element) => element switch
    {
        TextBlock { Inlines: { Count: > 0 } inlines } => inlines.Text ?? "",
        TextBlock text => text.Text ?? "",
        TextPresenter presenter => presenter.Text ?? "",
        _ => null,
    };

    public object? CopiedBy(object element)
    {
        var fill = element switch
        {
            Border border => border.Background,
            Panel panel => panel.Background,
            ContentPresenter presenter => presenter.Background,
            TextBlock text => text.Background,
            Shape shape => shape.Fill,
            _ => null,
        };
        return (fill as VisualBrush ?? ((Visual)element).OpacityMask as VisualBrush)?.Visual;
    }

    public object FaceOf(object control) =>
        (control as TextBox)?.GetVisualDescendants().FirstOrDefault(part => part.TemplatedParent == control && part is ScrollViewer or TextPresenter) ?? control;

    public IEnumerable<object> MessagesOf(object control) => ((Visual)control).GetVisualDescendants()
        .Where(part => part is ContentControl { IsEffectivelyVisible: true, TemplatedParent: DataValidationErrors errors } && errors.TemplatedParent == control);

    public Sizing SizingOf(object element)
    {
        if (element is not Control control) return Sizing.FromParent;
        if (!double.IsNaN(control.Width)) return MaskShape.GivenLength(control, Layoutable.WidthProperty) is null ? Sizing.FromContent : Sizing.Fixed;
        var hugs = control.HorizontalAlignment != HorizontalAlignment.Stretch || control.Parent is Popup || control.GetVisualParent() switch
        {
            StackPanel stack => stack.Orientation == Orientation.Horizontal,
            VirtualizingStackPanel stack => stack.Orientation == Orientation.Horizontal,
            WrapPanel or Canvas or RelativePanel => true,
            DockPanel dock => DockPanel.GetDock(control) is Dock.Left or Dock.Right && !(dock.LastChildFill && dock.Children[^1] == control),
            Grid grid => grid.ColumnDefinitions.Skip(Grid.GetColumn(control)).Take(Grid.GetColumnSpan(control)).ToList() is [_, ..] columns
                && columns.Exists(column => column.Width.IsAuto) && !columns.Exists(column => column.Width.IsStar),
            ContentPresenter presenter => presenter.HorizontalContentAlignment != HorizontalAlignment.Stretch,
            _ => false,
        };
        return hugs ? Sizing.FromContent : Sizing.FromParent;
    }

    public Painting Paint(Scene scene)
    {
        using var bitmap = new RenderTargetBitmap(new(scene.Width, scene.Height));
        var undrawn = new List<object>();
        using (var context = bitmap.CreateDrawingContext())
        using (context.PushTransform(Matrix.CreateScale(scene.Scale, scene.Scale) * Matrix.CreateTranslation(-scene.Left, -scene.Top)))
        {
            var wanted = new Rect(scene.Left, scene.Top, scene.Width, scene.Height) / new Vector(scene.Scale, scene.Scale);
            var painter = new Painter(context, scene.Masks, passwords, undrawn);
            foreach (var layer in scene.Layers.Select(Placement.Drawn).OfType<Visual>())
            {
                painter.Paint(layer, Placement.ToWindow(layer, (TopLevel)scene.Layers[0]), wanted);
            }
        }
        using var png = new MemoryStream();
        bitmap.Save(png);
        return new(png.ToArray(), undrawn);
    }
}
