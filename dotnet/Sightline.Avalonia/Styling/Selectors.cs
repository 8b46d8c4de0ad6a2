using System.Runtime.CompilerServices;
using System.Text.RegularExpressions;
using Avalonia.Styling;

namespace Sightline.ForAvalonia;

/// <summary>One alternative of a selector, by its last step.</summary>
/// <param name="Marks">Its classes and name, as .class and #name.</param>
internal sealed record SelectorTarget(string? Type, string[] Marks, bool Nested);

/// <param name="Marks">Every class and name that it mentions, in any step.</param>
internal sealed record ParsedSelector(string Text, string[] States, string[] Marks, SelectorTarget[] Targets);

/// <summary>Selectors' classes are internal, so they are read from the text that they print.</summary>
internal static class Selectors
{
    private static readonly ConditionalWeakTable<StyleBase, ParsedSelector> Parsed = [];

    public static ParsedSelector Of(StyleBase style) =>
        Parsed.GetValue(style, key => Parse(key is ControlTheme theme ? theme.TargetType?.Name ?? "" : key.ToString() ?? ""));

    private static ParsedSelector Parse(string text)
    {
        // What stands in :not(…), :nth-child(…) or [Property=…] is not asked for in the plain sense.
        var plain = Regex.Replace(Regex.Replace(text, @":is\(([^()]*)\)", "$1"), @":[\w-]+\([^()]*\)|\[[^\]]*\]", "");
        var targets = plain.Split(',').Select(alternative =>
        {
            var steps = alternative.Split([' ', '>'], StringSplitOptions.RemoveEmptyEntries);
            var last = steps.LastOrDefault() ?? "";
            return new SelectorTarget(Regex.Match(last, @"^\w+") is { Success: true } type ? type.Value : null, All(last, @"[.#][\w-]+"), steps.Length > 1);
        });
        return new(text, All(plain, @":[\w-]+"), All(text, @"[.#][\w-]+"), [.. targets]);
    }

    private static string[] All(string text, string pattern) => Regex.Matches(text, pattern).Select(match => match.Value).Distinct().ToArray();
}
