namespace Sightline.Agent.Elements;

/// <summary>An element's selection when that is not among its items.</summary>
public readonly record struct LostSelection(string Property, object Wanted, IReadOnlyList<object?> Items, bool Dropped);

/// <summary>How an element is placed, drawn and reached. A scan asks these of every control, so they are quick.</summary>
public interface IElementConditions
{
    /// <summary>The element and its ancestors. Ids are filled in by the caller.</summary>
    IEnumerable<(object Element, Box Box)> Boxes(object element);

    /// <summary>It has no size, no opacity, or little that is not clipped, and not for being scrolled out of view.</summary>
    bool LacksRoom(object element);

    bool NeedsRoom(object element);

    bool IsUnbounded(object element);

    /// <summary>Null when a pointer reaches it, or when it is not one that a pointer is meant for.</summary>
    PointerFacts? Pointer(object element, Func<object, UiNode> nodeOf);

    bool SetsContext(object element);

    Untemplated? Untemplated(object element);

    /// <summary>The object that a text stands in for, and whether a view locator wrote the text.</summary>
    (object Content, bool ViewNotFound)? StandsInFor(object element);

    LostSelection? LostSelection(object element);

    bool IsInvalid(object element);
}

public interface IElementStyles
{
    StylesFacts Read(object element, Func<object, int> idOf);

    /// <summary>Looks over the app's styles, and returns a test for the elements on which one of them may be failing.</summary>
    Func<object, bool> Survey();
}
