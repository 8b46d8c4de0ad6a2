namespace Sightline.ForAvalonia;

internal sealed class InputValue(StyledElement element, AvaloniaProperty property) : IInputValue
{
    private readonly object? _expression = LiveBindings.ExpressionOf(element, property);

    public static IEnumerable<InputValue> Of(StyledElement element)
    {
        var bound = AvaloniaProperties.Expressions(element).Where(each => WritesToData(element, each.Expression)).Select(each => each.Property);
        // A style is how a row's IsSelected or IsExpanded gets its binding.
        AvaloniaProperty?[] usual = element.TemplatedParent is not null ? [] : element switch
        {
            TreeViewItem => [TreeViewItem.IsSelectedProperty, TreeViewItem.IsExpandedProperty],
            ISelectable => [SelectingItemsControl.IsSelectedProperty],
            _ => [AvaloniaProperties.InputProperty(element)],
        };
        return bound.Union(usual.OfType<AvaloniaProperty>()).Select(property => new InputValue(element, property));
    }

    public string Name => AvaloniaProperties.NameOf(element, property);

    public object? Value
    {
        get => element.GetValue(property);
        set
        {
            if (!property.IsReadOnly) element.SetCurrentValue(property, value);
        }
    }

    public object? Offered => _expression.Get("_value");

    public IDisposable? Pause() => WritesToData(element, _expression) ? WriteBacks.Pause(element, _expression) : null;

    /// <summary>The bindings that tie the parts of a template to controls are left to work.</summary>
    private static bool WritesToData(StyledElement element, object? expression) =>
        WriteBacks.Writes(expression) && LiveBindings.Read(expression, element, null) is [{ Steps: [.., { Source: { } source }] }]
        && (source is not Visual || element.TemplatedParent is null);
}
