using System.Runtime.CompilerServices;
using Avalonia.Data;

namespace Sightline.ForAvalonia;

/// <summary>Reads Avalonia's binding expressions, which are internal. Compiled and reflection bindings share these types.</summary>
internal static class LiveBindings
{
    /// <summary>What never changes in an expression, worked out once because every snapshot checks each text's binding.</summary>
    private sealed record Shape(string Path, string Mode, (string Name, object Node)[] Members, bool FromContext, bool Negated, object? Converter);

    private static readonly ConditionalWeakTable<object, Shape> Shapes = [];

    public static object? ExpressionOf(AvaloniaObject element, AvaloniaProperty property) => BindingOperations.GetBindingExpressionBase(element, property);

    /// <summary>One binding, or the parts of a multi-binding.</summary>
    public static IReadOnlyList<LiveBinding> Of(AvaloniaObject element, AvaloniaProperty property) => Read(ExpressionOf(element, property));

    /// <summary>The property of the template's owner that a TemplateBinding follows.</summary>
    public static AvaloniaProperty? TemplateSource(AvaloniaObject element, AvaloniaProperty property) =>
        ExpressionOf(element, property) is { } expression && expression.GetType().Name.StartsWith("TemplateBinding", StringComparison.Ordinal)
            ? (expression.Get("_property") ?? expression.Get("Property")) as AvaloniaProperty
            : null;

    private static IReadOnlyList<LiveBinding> Read(object? expression) => expression?.GetType().Name switch
    {
        "BindingExpression" => [ReadPath(expression)],
        "MultiBindingExpression" => expression.GetAll("_expressions").SelectMany(Read).ToList(),
        _ => [],
    };

    private static LiveBinding ReadPath(object expression)
    {
        var shape = Shapes.GetValue(expression, ReadShape);
        var steps = Array.ConvertAll(shape.Members, member =>
        {
            var value = member.Node.Get("Value");
            var hasValue = value != AvaloniaProperty.UnsetValue;
            return new LiveStep(member.Name, member.Node.Get("Source"), hasValue ? value : null, hasValue);
        });
        return new(shape.Path, shape.Mode, steps)
        {
            FromContext = shape.FromContext,
            Negated = shape.Negated,
            Converter = shape.Converter,
            Failed = expression.Get("ErrorType") is BindingErrorType.Error,
        };
    }

    private static Shape ReadShape(object expression)
    {
        var nodes = expression.GetAll("_nodes").ToList();
        var members = nodes.Select(node => (Name: NameOf(node)!, Node: node)).Where(member => member.Name is not null).ToArray();
        return new(
            expression.Get("Description") as string ?? "",
            expression.Get("_mode")?.ToString() ?? "",
            members,
            FromContext: nodes is [var first, ..] && first.GetType().Name.EndsWith("DataContextNode", StringComparison.Ordinal),
            Negated: nodes.Count(node => node.GetType().Name == "LogicalNotNode") % 2 == 1,
            expression.Get("Converter"));
    }

    /// <summary>Null for a node that reads no member: a root, a cast, a negation or an indexer.</summary>
    private static string? NameOf(object node) =>
        (node.Get("PropertyName") ?? node.Get("_methodName")) as string ?? (node.Get("Property") as AvaloniaProperty)?.Name;
}
