using System.Windows.Input;

namespace Sightline.Agent.Elements;

/// <summary>One member on a live binding's path, with the object that it was read from and the value last seen.</summary>
public readonly record struct LiveStep(string Name, object? Source, object? Value, bool HasValue);

public sealed record LiveBinding(string Path, string Mode, IReadOnlyList<LiveStep> Steps)
{
    public bool FromContext { get; init; }
    public bool Negated { get; init; }
    public bool Failed { get; init; }
    public object? Converter { get; init; }
}

public sealed record LiveProperty(string Name, object? Value, Origin Origin, IReadOnlyList<LiveBinding> Bindings)
{
    /// <summary>It gives away the content or length of a password control, or shows another property that is secret.</summary>
    public bool IsSecret { get; init; }
    public bool Overridden { get; init; }
    public object? InheritedFrom { get; init; }
    public object? MultiConverter { get; init; }
    public string? TemplateBinding { get; init; }
    public StyleFacts? Style { get; init; }
    public ResourceFacts? Resource { get; init; }
}

public readonly record struct LiveCommand(ICommand? Command, object? Parameter);

public interface IElementProperties
{
    IEnumerable<string> Names(object element);

    /// <summary>Null when the element has no such property. Letter case does not matter.</summary>
    LiveProperty? Read(object element, string name);

    IEnumerable<(string Property, LiveBinding Binding)> Bindings(object element);

    /// <summary>The property that holds what the element shows.</summary>
    string? MainProperty(object element);

    /// <summary>The binding through which a person's input reaches the data.</summary>
    LiveBinding? InputBinding(object element);

    /// <summary>Null for an element that cannot have a command.</summary>
    LiveCommand? CommandOf(object element);

    IEnumerable<(string Event, Delegate Handler)> Handlers(object element);
}
