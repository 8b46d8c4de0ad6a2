using Sightline.Agent.Trying;

namespace Sightline.Agent.Elements;

/// <summary>Something of one element's that can be tried: a property, a class or a pseudo-class.</summary>
public interface ITrialTarget
{
    /// <summary>As XAML spells it.</summary>
    string Name { get; }

    /// <summary>How its values are written.</summary>
    Notation Notation { get; }

    object? Value { get; }

    /// <summary>The value in the form that is best to report.</summary>
    object? Shown { get; }

    /// <summary>It decides only how the element looks or where it lies, and nothing about what it holds.</summary>
    bool IsAppearance { get; }

    /// <summary>The framework declares it, so what is done with its value is known.</summary>
    bool IsStandard { get; }

    /// <summary>Why no value can be tried.</summary>
    TryRefusal? Obstacle { get; }

    /// <summary>Changes nothing yet, so that the caller can still undo a change whose handler throws.</summary>
    IOverride Prepare(TriedValue value);
}

public interface IOverride
{
    bool PausesBinding { get; }

    /// <summary>It replaces the value, where others lie on top of it.</summary>
    bool IsInPlace { get; }

    void Apply();

    void Undo();
}

/// <summary>A value that a person can change, or that a binding writes to the app's data.</summary>
public interface IInputValue
{
    string Name { get; }

    object? Value { get; set; }

    /// <summary>What its binding last got from its source.</summary>
    object? Offered { get; }

    /// <summary>Stops its binding from writing to the app's data until disposed. Null when it has none that does.</summary>
    IDisposable? Pause();
}

/// <summary>Changes that can be taken back.</summary>
public interface IElementTrials
{
    /// <summary>Null when the element has nothing of that name.</summary>
    ITrialTarget? Find(object element, string name);

    bool TryFindResource(object element, string key, out object? value);

    IEnumerable<string> ResourceKeys(object element);

    IEnumerable<IInputValue> InputsOf(object element);

    /// <summary>The control whose template made the element.</summary>
    object? TemplateOwnerOf(object element);

    /// <summary>Lays out and draws the element now, so that whatever that throws reaches the caller and not the message loop.</summary>
    void Rehearse(object element);

    /// <summary>Repeats the layout and drawing that an exception cut short.</summary>
    void Recover();

    /// <summary>Calls back when the element leaves its tree, or its row is given another item.</summary>
    IDisposable WhenGone(object element, object? row, Action gone);

    /// <summary>Offers each exception from layout or drawing that is about to end the app. `rescue` says whether it dealt with it.</summary>
    IDisposable WhenLayoutFails(Func<Exception, bool> rescue);
}
