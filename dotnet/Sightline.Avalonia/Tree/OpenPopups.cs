using Avalonia.VisualTree;
using Sightline.Agent.Hosting;

namespace Sightline.ForAvalonia;

/// <summary>Flyouts, context menus and tooltips, whose popups are in no window's visual tree.</summary>
internal sealed class OpenPopups
{
    private readonly List<WeakReference<Popup>> _open = [];

    public bool Any => _open.Count > 0;

    public void Watch() => Popup.IsOpenProperty.Changed.AddClassHandler<Popup>((popup, _) => Safely.Run(() => Update(popup)));

    /// <summary>Catches up on popups opened before we were watching. Each one listens for its target to leave the tree.</summary>
    public void Notice(Control control)
    {
        var listeners = (control.Get(nameof(Visual.DetachedFromVisualTree)) as Delegate)?.GetInvocationList() ?? [];
        foreach (var popup in listeners.Select(listener => listener.Target).OfType<Popup>()) Update(popup);
    }

    public void AddOwnedBy(object owner, List<object> children)
    {
        foreach (var reference in _open)
        {
            if (reference.TryGetTarget(out var popup) && popup.GetVisualParent() is null && OwnerOf(popup) == owner) children.Add(popup);
        }
    }

    public static object? OwnerOf(Popup popup) => popup.GetVisualParent() ?? popup.Parent ?? popup.PlacementTarget;

    public static IEnumerable<FlyoutBase> FlyoutsOf(Control control) =>
        new[] { control.ContextFlyout, FlyoutBase.GetAttachedFlyout(control), (control as Button)?.Flyout, (control as SplitButton)?.Flyout }.OfType<FlyoutBase>();

    private void Update(Popup popup)
    {
        _open.RemoveAll(reference => !reference.TryGetTarget(out var other) || other == popup);
        if (popup.IsOpen) _open.Add(new(popup));
    }
}
