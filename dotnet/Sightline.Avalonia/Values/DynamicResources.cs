using Avalonia.Styling;

namespace Sightline.ForAvalonia;

internal static class DynamicResources
{
    /// <summary>Null unless the expression is a DynamicResource.</summary>
    public static ResourceFacts? Describe(StyledElement element, object? expression)
    {
        if (expression.Get("_resourceKey") is not { } key) return null;
        var facts = new ResourceFacts { Key = key.ToString() ?? "", Found = element.TryFindResource(key, element.ActualThemeVariant, out _) };
        if (!facts.Found) facts.Known = KeysInScope(element);
        var holder = Scopes(element).FirstOrDefault(scope => scope.TryGetResource(key, element.ActualThemeVariant, out _));
        facts.Source = Dictionaries(holder, element.ActualThemeVariant).FirstOrDefault(dictionary => dictionary.ContainsKey(key)) is { } found
            ? XamlSource.OfResource(found, key)
            : null;
        return facts;
    }

    public static bool IsMissing(StyledElement element, object expression) =>
        expression.Get("_resourceKey") is { } key && !element.TryFindResource(key, element.ActualThemeVariant, out _);

    public static List<string> KeysInScope(StyledElement element) => Scopes(element)
        .SelectMany(scope => Dictionaries(scope, element.ActualThemeVariant))
        .SelectMany(dictionary => dictionary.Keys.OfType<string>())
        .Distinct()
        .ToList();

    private static IEnumerable<IResourceHost> Scopes(StyledElement element)
    {
        for (IStyleHost? host = element; host is not null; host = host.StylingParent)
        {
            if (host is IResourceHost { HasResources: true } scope) yield return scope;
        }
    }

    /// <summary>In the order of lookup.</summary>
    private static IEnumerable<IResourceDictionary> Dictionaries(object? node, ThemeVariant theme) => node switch
    {
        IResourceDictionary dictionary => new[] { theme, ThemeVariant.Default }
            .Select(variant => dictionary.ThemeDictionaries.TryGetValue(variant, out var themed) ? themed : null)
            .Concat<object?>(dictionary.MergedDictionaries.Reverse())
            .SelectMany(inner => Dictionaries(inner, theme))
            .Prepend(dictionary),
        null => [],
        // Elements, the application, style lists and includes all keep theirs under these names.
        _ => new[] { node.Get("_resources"), node.Get("_styles") as Styles, node.Get("_loaded") }
            .Concat((node as Styles)?.Reverse() ?? [])
            .SelectMany(inner => Dictionaries(inner, theme)),
    };
}
