using System.Text.RegularExpressions;
using Avalonia.Input;
using Avalonia.Media;
using Avalonia.Media.Transformation;
using Avalonia.Styling;
using Sightline.Agent.Trying;

namespace Sightline.ForAvalonia;

/// <summary>The types of Avalonia's that can be tried. None of their parsers opens a file or runs the app's code.</summary>
internal static class Notations
{
    private const string Colour = "a colour such as Red or #80FF0000";

    private static readonly Notation ResourceOnly = new("only a resource, such as {StaticResource Key}", _ => throw new FormatException());

    private static readonly Dictionary<Type, Notation> ByType = new()
    {
        [typeof(Thickness)] = Numbers("1, 2 or 4 numbers, such as 8,4", text => Thickness.Parse(text)),
        [typeof(CornerRadius)] = Numbers("1, 2 or 4 numbers, such as 4,4,0,0", text => CornerRadius.Parse(text)),
        [typeof(GridLength)] = Numbers("a length such as 120, Auto or 2*", text => GridLength.Parse(text)),
        [typeof(Point)] = Numbers("2 numbers, such as 10,20", text => Point.Parse(text)),
        [typeof(Vector)] = Numbers("2 numbers, such as 10,20", text => Vector.Parse(text)),
        [typeof(Size)] = Numbers("2 numbers, such as 10,20", text => Size.Parse(text)),
        [typeof(Rect)] = Numbers("4 numbers, such as 0,0,10,20", text => Rect.Parse(text)),
        [typeof(RelativePoint)] = Numbers("a point such as 50%,50%", text => RelativePoint.Parse(text)),
        [typeof(BoxShadows)] = Numbers("shadows such as 0 2 8 0 #40000000", text => BoxShadows.Parse(text)),
        [typeof(ITransform)] = Numbers("transforms such as scale(2) rotate(45deg)", text => TransformOperations.Parse(text)),
        [typeof(Geometry)] = Numbers("path data such as M0,0 L8,8", text => StreamGeometry.Parse(text)),
        [typeof(Color)] = new(Colour, text => Color.Parse(text.Trim())),
        [typeof(IBrush)] = new(Colour, text => new SolidColorBrush(Color.Parse(text.Trim()))),
        [typeof(FontFamily)] = new("installed fonts' names, or a resource for a font file", ParseFont),
        [typeof(Cursor)] = new("a cursor such as Hand or IBeam", text => Cursor.Parse(text)),
        [typeof(TextTrimming)] = new("None, CharacterEllipsis, WordEllipsis or PrefixCharacterEllipsis", text => TextTrimming.Parse(text)),
        [typeof(TextDecorationCollection)] = new("Underline, Strikethrough, Overline or Baseline", text => TextDecorationCollection.Parse(text)),
        [typeof(ThemeVariant)] = new("Default, Light or Dark", text => new[] { ThemeVariant.Default, ThemeVariant.Light, ThemeVariant.Dark }
            .First(variant => text.Equals(variant.Key as string, StringComparison.OrdinalIgnoreCase))),
        [typeof(IImage)] = ResourceOnly,
        [typeof(IEffect)] = ResourceOnly,
        [typeof(ControlTheme)] = ResourceOnly,
    };

    /// <param name="unset">The property's default value.</param>
    public static Notation? Of(Type declared, object? unset)
    {
        var type = Nullable.GetUnderlyingType(declared) ?? declared;
        var isBrush = typeof(IBrush).IsAssignableFrom(type) && type.IsAssignableFrom(typeof(SolidColorBrush));
        if ((ByType.GetValueOrDefault(isBrush ? typeof(IBrush) : type) ?? Notation.Of(type, unset)) is not { } notation) return null;
        return notation with
        {
            // Text layout takes these two for granted.
            TakesNull = type != declared || !(type.IsValueType || type == typeof(FontFamily) || type == typeof(TextTrimming)),
            FromResource = resource =>
                isBrush && resource is Color colour ? new SolidColorBrush(colour)
                : type.IsInstanceOfType(resource) && (type != typeof(object) || resource is string) ? resource
                : null,
        };
    }

    /// <summary>The parsers take NaN and infinities, which layout does not.</summary>
    private static Notation Numbers(string takes, Func<string, object> parse) =>
        new(takes, text => Regex.IsMatch(text, "NaN|Infinity|∞", RegexOptions.IgnoreCase) ? throw new FormatException() : parse(text));

    /// <summary>What comes before a # is where the font is loaded from.</summary>
    private static FontFamily ParseFont(string text) => text.AsSpan().ContainsAny(@"#:/\") ? throw new FormatException() : FontFamily.Parse(text);
}
