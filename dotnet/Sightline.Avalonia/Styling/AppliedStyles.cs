using Avalonia.Styling;

namespace Sightline.ForAvalonia;

internal static class AppliedStyles
{
    /// <summary>The strongest active style with a setter for the property.</summary>
    public static (StyleBase Style, Setter Setter)? Winner(StyledElement element, AvaloniaProperty property)
    {
        foreach (var frame in ValueFrames.Styles(element))
        {
            if (frame.IsActive && frame.Style.Setters.OfType<Setter>().LastOrDefault(setter => setter.Property == property) is { } setter)
            {
                return (frame.Style, setter);
            }
        }
        return null;
    }

    /// <param name="written">The setter or the style itself, whichever line is wanted.</param>
    public static StyleFacts Describe(StyleBase style, object written) =>
        new() { Selector = Selectors.Of(style).Text, Theme = ValueFrames.IsInTheme(style), Setter = XamlSource.Of(written) };
}
