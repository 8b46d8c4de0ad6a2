namespace Sightline.Agent.Elements;

public static class TreeExtensions
{
    public static IEnumerable<object> SelfAndAncestors(this IElementTree tree, object element)
    {
        for (var step = element; step is not null; step = tree.Parent(step)) yield return step;
    }

    public static List<object> ChildrenOf(this IElementTree tree, object element)
    {
        var children = new List<object>();
        tree.AddChildren(element, TreeKind.Visual, hidden: false, children);
        return children;
    }

    public static object WindowOf(this IElementTree tree, object element) => tree.SelfAndAncestors(element).Last();

    /// <summary>Every element of every window, in document order.</summary>
    public static IEnumerable<object> Everything(this IElementTree tree, bool hidden, TreeKind kind = TreeKind.Visual)
    {
        var seen = new HashSet<object>(ReferenceEqualityComparer.Instance);
        var pending = new Stack<object>(tree.Windows().Reverse());
        var children = new List<object>();
        while (pending.TryPop(out var element))
        {
            if (hidden ? !seen.Add(element) : !tree.TraitsOf(element).IsVisible) continue;
            yield return element;
            children.Clear();
            tree.AddChildren(element, kind, hidden, children);
            for (var index = children.Count - 1; index >= 0; index--) pending.Push(children[index]);
        }
    }
}
