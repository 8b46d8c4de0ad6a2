using System.Runtime.CompilerServices;
using Avalonia.Data;

namespace Sightline.ForAvalonia;

/// <summary>
/// A value at the priority of an animation, under which bindings, styles and local values go on working. It is bound
/// and not set, since a SetValue whose handler throws leaves its value in place and returns nothing to remove it with.
/// </summary>
internal sealed class LayeredValue : IObservable<object?>, IDisposable
{
    private static readonly ConditionalWeakTable<AvaloniaObject, Dictionary<AvaloniaProperty, object?>> Covered = [];

    private readonly AvaloniaObject _element;
    private readonly AvaloniaProperty _property;
    private readonly IDisposable _binding;
    private IObserver<object?>? _observer;

    public LayeredValue(AvaloniaObject element, AvaloniaProperty property)
    {
        (_element, _property) = (element, property);
        Covered.GetOrCreateValue(element)[property] = LiveBindings.ExpressionOf(element, property);
        _binding = element.Bind(property, this, BindingPriority.Animation);
    }

    /// <summary>Avalonia gives only the topmost binding of a property.</summary>
    public static object? ExpressionBeneath(AvaloniaObject element, AvaloniaProperty property) =>
        element.IsAnimating(property) && Covered.TryGetValue(element, out var covered) ? covered.GetValueOrDefault(property) : null;

    public void Set(object? value)
    {
        // A binding takes an invalid value for the default, and says so only in the log.
        if (_property.Get("ValidateValue") is Delegate validate && validate.DynamicInvoke([value]) is false)
        {
            throw new ArgumentException($"It is not a valid value for {_property.Name}.");
        }
        _observer?.OnNext(value);
    }

    /// <summary>Avalonia lets go while a transition lies on top and subscribes again afterwards, keeping the last value meanwhile.</summary>
    public IDisposable Subscribe(IObserver<object?> observer)
    {
        _observer = observer;
        return new Ending(() => { });
    }

    public void Dispose()
    {
        Covered.GetOrCreateValue(_element).Remove(_property);
        // A value that input or the control has put on top since would outlast the layer. Setting it once more makes it ours to remove.
        using var claim = _element.IsAnimating(_property) ? _element.SetValue(_property, _element.GetValue(_property), BindingPriority.Animation) : null;
        _binding.Dispose();
    }
}
