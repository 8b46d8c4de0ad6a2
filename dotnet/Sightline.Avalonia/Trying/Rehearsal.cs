using System.Diagnostics;
using Avalonia.Layout;
using Avalonia.Media.Imaging;
using Avalonia.Threading;
using Avalonia.VisualTree;
using Sightline.Agent.Hosting;

namespace Sightline.ForAvalonia;

/// <summary>Keeps an exception that a tried value causes in layout or drawing from ending the app.</summary>
internal static class Rehearsal
{
    public static void Run(Visual element)
    {
        if (TopLevel.GetTopLevel(element) is not { } root) return;
        root.UpdateLayout();
        using var bitmap = new RenderTargetBitmap(new(1, 1));
        using var context = bitmap.CreateDrawingContext();
        foreach (var visual in element.GetSelfAndVisualDescendants().Where(each => each.IsEffectivelyVisible).ToList()) visual.Render(context);
    }

    /// <summary>An element counts as laid out from the moment that it starts, so those that were cut short must be told again.</summary>
    public static void Recover(TopLevel root)
    {
        foreach (var element in root.GetSelfAndVisualDescendants().OfType<Layoutable>().ToList()) element.InvalidateMeasure();
        root.UpdateLayout();
        // A frame that failed is still taken to be on its way, and no other is asked for until one is painted.
        var renderer = root.Get("Renderer");
        renderer?.GetType().GetMethod("Paint", [typeof(Rect)])?.Invoke(renderer, [new Rect(root.ClientSize)]);
    }

    public static IDisposable WhenLayoutFails(Func<Exception, bool> rescue)
    {
        void OnUnhandled(object sender, DispatcherUnhandledExceptionEventArgs e) => Safely.Run(() =>
        {
            if (IsFromLayout(e.Exception) && rescue(e.Exception)) e.Handled = true;
        });
        Dispatcher.UIThread.UnhandledException += OnUnhandled;
        return new Ending(() => Dispatcher.UIThread.UnhandledException -= OnUnhandled);
    }

    private static bool IsFromLayout(Exception error) => Array.Exists(
        new StackTrace(error).GetFrames(),
        frame => frame.GetMethod()?.DeclaringType?.FullName is "Avalonia.Layout.LayoutManager" or "Avalonia.Rendering.Composition.CompositingRenderer");
}
