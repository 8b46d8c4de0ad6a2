namespace Sightline.Agent.Elements;

/// <summary>Turns elements into the protocol's nodes.</summary>
internal sealed class Nodes(IUiFramework framework, ElementIds ids)
{
    public Tree Walk(WalkParams wanted) =>
        new TreeWalk(framework.Tree, ids, wanted).From(wanted.Root is { } root ? [ids.Resolve(root)] : framework.Tree.Windows());

    public WindowFacts? FrameOf(object window) => framework.Frames.Describe(window, Of(window), ids.Of);

    /// <summary>The element as the semantic tree shows it.</summary>
    public UiNode Of(object element) =>
        new TreeWalk(framework.Tree, ids, new() { Tree = TreeKind.Semantic, All = true }) { RootOnly = true }.From([element]).Nodes[0];
}
