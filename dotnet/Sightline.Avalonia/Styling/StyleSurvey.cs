using Avalonia.Data;
using Avalonia.Diagnostics;
using Avalonia.Styling;

namespace Sightline.ForAvalonia;

/// <summary>What the app's own styles do across all its windows at one moment.</summary>
internal sealed class StyleSurvey
{
    private readonly HashSet<StyleBase> _own = [];
    private readonly HashSet<StyleBase> _used = [];
    private readonly HashSet<Setter> _unbeaten = [];

    public StyleSurvey(IElementTree tree)
    {
        AddOwn(Application.Current?.Get("_styles") as Styles, direct: true);
        foreach (var element in tree.Everything(hidden: false, TreeKind.Semantic).OfType<StyledElement>())
        {
            AddOwn(element.Get("_styles") as Styles, direct: element.TemplatedParent is null);
        }
        if (_own.Count == 0) return;

        foreach (var element in tree.Everything(hidden: false).OfType<StyledElement>())
        {
            foreach (var frame in ValueFrames.Styles(element).Where(frame => IsOwn(frame.Style) && (frame.IsActive || IsMarked(element, frame.Style))))
            {
                _used.Add(frame.Style);
                _unbeaten.UnionWith(frame.Style.Setters.OfType<Setter>().Where(setter => !HasLocalValue(element, setter.Property)));
            }
        }
    }

    public bool HasOwnStyles => _own.Count > 0;

    public IEnumerable<StyleBase> Idle =>
        _own.Where(style => !_used.Contains(style) && style.Setters.Count > 0 && !Selectors.Of(style).Text.Contains("/template/", StringComparison.Ordinal));

    public bool IsOwn(StyleBase style) => _own.Contains(style);

    public bool IsAlwaysBeaten(Setter setter) => !_unbeaten.Contains(setter);

    public static bool HasLocalValue(StyledElement element, AvaloniaProperty? property) =>
        property is { IsDirect: false } && element.IsSet(property) && element.GetDiagnostic(property).Priority == BindingPriority.LocalValue;

    /// <summary>Whether the element, or the control whose part it is, has the classes and name that the style asks for.</summary>
    public static bool IsMarked(StyledElement element, StyleBase style) =>
        Selectors.Of(style) is var selector && Array.Exists(selector.Targets, target =>
        Array.TrueForAll(target.Nested ? selector.Marks : target.Marks, mark => Has(element, mark) || (target.Nested && Ancestors(element).Any(above => Has(above, mark)))));

    private static bool Has(StyledElement element, string mark) => mark[0] == '#' ? element.Name == mark[1..] : element.Classes.Contains(mark[1..]);

    private static IEnumerable<StyledElement> Ancestors(StyledElement element)
    {
        for (var above = element.Parent; above is not null; above = above.Parent) yield return above;
    }

    /// <summary>
    /// Includes are compiled into plain lists, a package's like the app's, so beyond the first level only a recorded
    /// source line shows a style to be the app's.
    /// </summary>
    private void AddOwn(IEnumerable<IStyle>? styles, bool direct)
    {
        foreach (var style in styles ?? [])
        {
            if (style is Style plain && (direct || XamlSource.IsRecorded(plain)) && _own.Add(plain)) AddOwn(plain.Children, direct: true);
            else if ((style.Get("_loaded") ?? style) is IEnumerable<IStyle> inner && style is not StyleBase) AddOwn(inner, direct: false);
        }
    }
}
