using Avalonia.Data;
using Avalonia.Styling;

namespace Sightline.ForAvalonia;

/// <summary>Reads the styles applied to a control, through diagnostics that Avalonia hides from the compiler.</summary>
internal static class AppliedStyles
{
    public static StyleFacts? Winner(StyledElement element, AvaloniaProperty property, BindingPriority priority)
    {
        // Frames are listed from the weakest to the strongest.
        foreach (var frame in Frames(element).Reverse())
        {
            if (frame.Get("IsActive") is not true || !priority.Equals(frame.Get("Priority")) || frame.Get("Source") is not StyleBase style) continue;
            if (style.Setters.OfType<Setter>().LastOrDefault(setter => setter.Property == property) is not { } setter) continue;
            return new() { Selector = SelectorOf(style), Theme = IsInTheme(style), Setter = XamlSource.Of(setter) };
        }
        return null;
    }

    private static IEnumerable<object> Frames(StyledElement element) => Reflect.FindType("Avalonia.Base", "Avalonia.Diagnostics.AvaloniaObjectExtensions")
        ?.GetMethod("GetValueStoreDiagnostic")?.Invoke(null, [element]).GetAll("AppliedFrames") ?? [];

    private static string SelectorOf(StyleBase style) => style is ControlTheme theme ? theme.TargetType?.Name ?? "" : style.ToString() ?? "";

    private static bool IsInTheme(StyleBase style) => style is ControlTheme || (style.Parent is StyleBase outer && IsInTheme(outer));
}
