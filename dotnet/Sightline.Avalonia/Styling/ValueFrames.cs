using Avalonia.Styling;

namespace Sightline.ForAvalonia;

internal readonly record struct StyleFrame(StyleBase Style, bool IsActive, bool IsTrigger, bool IsTheme);

/// <summary>Reads the frames in which Avalonia keeps what styles and templates give an element. They are internal.</summary>
internal static class ValueFrames
{
    private static readonly Type? ImmediateFrame = typeof(AvaloniaObject).Assembly.GetType("Avalonia.PropertyStore.ImmediateValueFrame");

    /// <summary>Strongest first. A style whose classes or states the element lacks has a frame too, inactive.</summary>
    public static IEnumerable<StyleFrame> Styles(StyledElement element)
    {
        var frames = All(element);
        for (var index = frames.Count - 1; index >= 0; index--)
        {
            if (frames[index].Get("Source") is not StyleBase style) continue;
            var isTrigger = frames[index].Get("_activator") is not null;
            yield return new(style, !isTrigger || frames[index].Get("_isActive") is true, isTrigger, IsInTheme(style));
        }
    }

    public static IEnumerable<(AvaloniaProperty Property, object Expression)> TemplateExpressions(StyledElement part)
    {
        var frames = All(part);
        for (var at = 0; at < frames.Count; at++)
        {
            if (frames[at] is not { } frame || frame.GetType() != ImmediateFrame) continue;
            var entry = frame.GetType().GetMethod("GetEntry")!;
            for (var index = 0; index < (int)frame.Get("EntryCount")!; index++)
            {
                var expression = entry.Invoke(frame, [index])!;
                if (expression.Get("TargetProperty") is AvaloniaProperty property) yield return (property, expression);
            }
        }
    }

    public static bool IsInTheme(StyleBase style) => style is ControlTheme || (style.Parent is StyleBase outer && IsInTheme(outer));

    private static System.Collections.IList All(StyledElement element) => (System.Collections.IList)element.Get("_values").Get("_frames")!;
}
