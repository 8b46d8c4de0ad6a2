using System.Reflection;

namespace Sightline.Agent.Elements;

/// <param name="IsBuilt">False for a deferred resource, whose value does not exist yet.</param>
public readonly record struct LiveResource(string Key, object? Value, bool IsBuilt, SourcePoint? Source);

/// <param name="Holder">Null for the application.</param>
/// <param name="Facts">What is known of the table, apart from its holder and entries.</param>
public sealed record LiveResourceTable(object? Holder, ResourceTable Facts, IEnumerable<LiveResource> Entries);

/// <summary>A style or theme whose selector fits an element, at least in some state.</summary>
public readonly record struct FittingStyle(string Selector, SourcePoint? Source, bool IsActive);

/// <param name="Hits">Topmost first, with disabled elements.</param>
/// <param name="Dismisses">An open popup takes a click there.</param>
public readonly record struct PointerTargets(IReadOnlyList<object> Hits, bool Dismisses);

/// <summary>What developer tools show beyond single properties. Nothing here builds, loads or changes anything.</summary>
public interface IElementInspection
{
    /// <summary>The names of the properties that are not at their default.</summary>
    IEnumerable<string> SetProperties(object element);

    /// <summary>Objects that have bindings of their own and are in no tree, such as text runs and key bindings.</summary>
    IEnumerable<object> Attachments(object element);

    IEnumerable<string> PseudoClasses(object element);

    /// <summary>The bindings in force that styles give the element.</summary>
    IEnumerable<(string Property, LiveBinding Binding)> StyleBindings(object element);

    IEnumerable<FittingStyle> StylesOn(object element);

    /// <summary>The properties that follow the resource with this key.</summary>
    IEnumerable<string> Following(object element, string key);

    /// <summary>In the order of lookup.</summary>
    IEnumerable<LiveResourceTable> ResourceTables(object element);

    IEnumerable<string> AssetsOf(Assembly assembly);

    Stream OpenAsset(string uri);

    /// <summary>The window or popup host from whose corner the element's bounds are counted; null if it is in none.</summary>
    object? SurfaceOf(object element);

    PointerTargets TargetsAt(object surface, double x, double y);

    /// <summary>Whether the part of the element that is in view holds a point of its surface.</summary>
    bool Spans(object element, double x, double y);
}
