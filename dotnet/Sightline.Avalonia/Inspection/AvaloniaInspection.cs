using System.Reflection;
using System.Runtime.CompilerServices;
using Avalonia.Controls.Documents;
using Avalonia.Data;
using Avalonia.Diagnostics;
using Avalonia.Input;
using Avalonia.Platform;
using Avalonia.Styling;

namespace Sightline.ForAvalonia;

internal sealed class AvaloniaInspection : IElementInspection
{
    private readonly ConditionalWeakTable<StyleBase, StyleFacts> _styles = [];

    public IEnumerable<string> SetProperties(object element)
    {
        var target = (AvaloniaObject)element;
        return AvaloniaProperties.All(target).Where(property => IsSet(target, property))
            .Select(property => AvaloniaProperties.NameOf(target, property));
    }

    public IEnumerable<object> Attachments(object element) =>
        Runs((element as TextBlock)?.Inlines).Concat<object>((element as InputElement)?.KeyBindings ?? []);

    public IEnumerable<string> PseudoClasses(object element) => ((StyledElement)element).Classes.Where(name => name.StartsWith(':'));

    public IEnumerable<(string Property, LiveBinding Binding)> StyleBindings(object element) => element is not StyledElement target ? [] :
        Styled(target, value => value?.GetType().Name.Contains("Binding", StringComparison.Ordinal) == true)
            .Except(LiveBindings.Local(target).Select(local => local.Property))
            .SelectMany(property => LiveBindings.Of(target, property).Select(binding => (AvaloniaProperties.NameOf(target, property), binding)));

    public IEnumerable<FittingStyle> StylesOn(object element) => ValueFrames.Styles((StyledElement)element).Select(frame =>
    {
        var facts = _styles.GetValue(frame.Style, style => AppliedStyles.Describe(style, style));
        return new FittingStyle(facts.Selector, facts.Setter, frame.IsActive);
    });

    public IEnumerable<string> Following(object element, string key) => element is not StyledElement target ? [] :
        LiveBindings.Local(target).Concat(ValueFrames.TemplateExpressions(target)).Select(bound => bound.Property)
            .Union(Styled(target, value => value.Get("ResourceKey") as string == key))
            .Where(property => LiveBindings.ExpressionOf(target, property).Get("_resourceKey") as string == key)
            .Select(property => AvaloniaProperties.NameOf(target, property));

    public IEnumerable<LiveResourceTable> ResourceTables(object element) => ResourceScopes.Of((StyledElement)element);

    public IEnumerable<string> AssetsOf(Assembly assembly) => !assembly.GetManifestResourceNames().Contains("!AvaloniaResources") ? [] :
        AssetLoader.GetAssets(new($"avares://{assembly.GetName().Name}/"), null)
            .Select(uri => uri.OriginalString)
            // The XAML compiler's own index.
            .Where(uri => !uri.EndsWith("/!AvaloniaResourceXamlInfo", StringComparison.Ordinal));

    // A file name may hold characters that mean something else in a URI.
    public Stream OpenAsset(string uri) => AssetLoader.Open(new(uri.Replace("%", "%25").Replace("#", "%23").Replace("?", "%3F")));

    public object? SurfaceOf(object element) =>
        TopLevel.GetTopLevel(element is Popup { IsOpen: true, Child: { } content } ? content : (Visual)element);

    public PointerTargets TargetsAt(object surface, double x, double y)
    {
        var hits = ((TopLevel)surface).GetInputElementsAt(new(x, y), enabledElementsOnly: false).ToList<object>();
        static bool Dismisses(object hit) => hit.GetType().Name == "LightDismissOverlayLayer";
        return new(hits.FindAll(hit => !Dismisses(hit)), hits is [var top, ..] && Dismisses(top));
    }

    public bool Spans(object element, double x, double y) => Geometry.VisiblePart((Visual)element).ContainsExclusive(new(x, y));

    /// <summary>The properties to which an active style gives such a value.</summary>
    private static IEnumerable<AvaloniaProperty> Styled(StyledElement element, Func<object?, bool> isWanted) => ValueFrames.Styles(element)
        .Where(frame => frame.IsActive)
        .SelectMany(frame => frame.Style.Setters.OfType<Setter>())
        .Where(setter => isWanted(setter.Value))
        .Select(setter => setter.Property)
        .OfType<AvaloniaProperty>();

    private static IEnumerable<Inline> Runs(InlineCollection? inlines) =>
        inlines?.SelectMany(inline => Runs((inline as Span)?.Inlines).Prepend(inline)) ?? [];

    private static bool IsSet(AvaloniaObject element, AvaloniaProperty property)
    {
        if (LiveBindings.ExpressionOf(element, property) is not null) return true;
        // The framework's own bookkeeping.
        if (property.Name is "XamlSourceInfo" or "NameScope"
            || (property.OwnerType == typeof(DataValidationErrors) && !element.GetValue(DataValidationErrors.HasErrorsProperty)))
        {
            return false;
        }
        if (!property.IsDirect)
        {
            return element.GetDiagnostic(property) is { Priority: not BindingPriority.Unset } or { IsOverriddenCurrentValue: true };
        }
        // A direct property does not say whether it was set, so one that can be set and is not blank counts.
        return !property.IsReadOnly && element.GetValue(property) is not (null or false or 0 or -1 or 0d or "" or InlineCollection { Count: 0 });
    }
}
