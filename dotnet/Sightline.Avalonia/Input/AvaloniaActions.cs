using Avalonia.Automation;
using Avalonia.Automation.Peers;
using Avalonia.Automation.Provider;
using Avalonia.Interactivity;
using Avalonia.LogicalTree;
using Avalonia.Rendering.Composition;
using Avalonia.VisualTree;

namespace Sightline.ForAvalonia;

internal sealed class AvaloniaActions(IElementTree tree, Passwords passwords) : IElementActions
{
    /// <summary>Libraries' controls use the same names as the framework's.</summary>
    private static readonly string[] OpenProperties = ["IsExpanded", "IsDropDownOpen", "IsSubMenuOpen", "IsPaneOpen"];

    public IPointerInput Pointer { get; } = new PointerInput(tree);
    public IKeyboardInput Keyboard { get; } = new KeyboardInput(tree, passwords);
    public IElementRows Rows { get; } = new AvaloniaRows();

    public object? BlockingModal(object element) => tree.WindowOf(element) is Window window ? Modals.Over(window) : null;

    public bool BringIntoView(object element)
    {
        if (PointerInput.Handle((Visual)element) is not Control control) return false;
        var before = Geometry.VisiblePart(control);
        if (before.Width > 0 && before.Height > 0) return false;
        control.BringIntoView();
        control.UpdateLayout();
        return Geometry.VisiblePart(control) != before;
    }

    public Task NextFrame(object element) => CompositorOf(element)?.RequestCompositionBatchCommitAsync().Rendered ?? Task.CompletedTask;

    public Task? PendingFrame(object element) =>
        CompositorOf(element) is { } compositor ? (compositor.Get("_nextCommit") ?? compositor.Get("_pendingBatch")).Get("Rendered") as Task : null;

    public bool IsTransition(Type type) => typeof(Avalonia.Animation.IPageTransition).IsAssignableFrom(type);

    public ValueWrite PrepareValue(object element, string value) => ValueWrites.Prepare((Visual)element, value);

    public ScrollAxis? AxisOf(object element, bool vertical) => Scrolling.AxisOf((Visual)element, vertical);

    public Action? PrepareInvoke(object element) => element switch
    {
        // These two have no such provider in every version.
        MenuItem { ItemCount: 0 } item => () => Click(item),
        SplitButton split => () => split.Call("OnClickPrimary", (object?)null),
        _ => ProviderOf<IInvokeProvider>(element) is { } provider ? provider.Invoke : null,
    };

    public Action? PrepareToggle(object element) =>
        element is CheckBox && GridCells.EditableCellOf(element) is { } cell ? () => GridCells.Edit(cell, editor => ProviderOf<IToggleProvider>(editor)?.Toggle())
        : element is not MenuItem && ProviderOf<IToggleProvider>(element) is { } provider ? provider.Toggle
        : null;

    public bool? IsExpanded(object element) => element switch
    {
        TreeViewItem { ItemCount: 0 } or MenuItem { ItemCount: 0 } => null,
        Popup popup => popup.IsOpen,
        _ when FlyoutOf(element) is { } flyout => flyout.IsOpen,
        _ when OpenProperty(element) is var (holder, property) => holder.GetValue(property) is true,
        _ => ProviderOf<IExpandCollapseProvider>(element)?.ExpandCollapseState is { } state and not ExpandCollapseState.LeafNode
            ? state != ExpandCollapseState.Collapsed
            : null,
    };

    public void SetExpanded(object element, bool expanded)
    {
        if (FlyoutOf(element) is { } flyout)
        {
            if (expanded) flyout.ShowAt((Control)element);
            else flyout.Hide();
        }
        else if (element is Popup popup) popup.SetCurrentValue(Popup.IsOpenProperty, expanded);
        else if (element is MenuItem { Parent: Menu bar } && !expanded) bar.Close();
        else if (OpenProperty(element) is var (holder, property)) holder.SetCurrentValue(property, expanded);
        else if (expanded) ProviderOf<IExpandCollapseProvider>(element)!.Expand();
        else ProviderOf<IExpandCollapseProvider>(element)!.Collapse();
    }

    private static void Click(MenuItem item)
    {
        if (item.ToggleType != MenuItemToggleType.None) item.SetCurrentValue(MenuItem.IsCheckedProperty, item.ToggleType == MenuItemToggleType.Radio || !item.IsChecked);
        item.RaiseEvent(new RoutedEventArgs(MenuItem.ClickEvent));
        if (!item.StaysOpenOnClick) item.FindLogicalAncestorOfType<MenuBase>()?.Close();
    }

    private static FlyoutBase? FlyoutOf(object element) => (element as Button)?.Flyout ?? (element as SplitButton)?.Flyout;

    private static (AvaloniaObject Holder, AvaloniaProperty Property)? OpenProperty(object element)
    {
        // A row of a tree grid is opened by one of its cells.
        var holder = element is Control row && RoleMap.RoleOf(row) == "row"
            ? row.GetVisualDescendants().FirstOrDefault(cell => cell.Get("ShowExpander") is true)
            : (AvaloniaObject)element;
        return OpenProperties.Select(name => holder is null ? null : AvaloniaPropertyRegistry.Instance.FindRegistered(holder, name))
            .FirstOrDefault(property => property is { IsReadOnly: false } && property.PropertyType == typeof(bool)) is { } found ? (holder!, found) : null;
    }

    private static T? ProviderOf<T>(object element) where T : class =>
        element is Control control ? ControlAutomationPeer.CreatePeerForElement(control).GetProvider<T>() : null;

    private static Compositor? CompositorOf(object element) =>
        TopLevel.GetTopLevel((Visual)element) is { } window ? ElementComposition.GetElementVisual(window)?.Compositor : null;
}
