using Avalonia.Controls.Presenters;
using Avalonia.VisualTree;
using Sightline.Agent.Facts;

namespace Sightline.ForAvalonia;

/// <summary>Rows and the lists that make them. Grids and repeaters come from packages that we do not reference.</summary>
internal static class Lists
{
    /// <summary>An item that is itself a control, like a menu item written in XAML, is no row: it is never reused.</summary>
    public static bool IsRow(Control control, string? role) => role == "row" || control.Parent switch
    {
        ItemsControl list => control is ContentPresenter or ListBoxItem or TreeViewItem or TabItem or MenuItem
            && control.GetVisualParent() is Panel panel && panel == list.ItemsPanelRoot
            && (list.ItemsSource is not null || control.IsSet(StyledElement.DataContextProperty))
            && list.ItemFromContainer(control) != control,
        Panel panel => RoleMap.KindOf(panel.GetType()).Role == "list",
        _ => false,
    };

    public static Control? OwnerOf(Control row) =>
        row.Parent is ItemsControl list
            ? list
            : row.GetVisualAncestors().OfType<Control>().FirstOrDefault(above => RoleMap.RoleOf(above) is "grid" or "list");

    public static int IndexOf(Control row)
    {
        // A recycled container stays in its panel, invisible, until it is needed again.
        if (row.Parent is ItemsControl list) return list.IndexFromContainer(row);
        if (!row.IsVisible) return -1;
        return (row.Get("Index") ?? row.Get("RowIndex") ?? row.Parent?.GetType().GetMethod("GetElementIndex")?.Invoke(row.Parent, [row])) as int? ?? -1;
    }

    /// <summary>The grid column that made a header, a cell or a cell's content.</summary>
    public static object? ColumnOf(Visual element) =>
        new[] { element, element.Parent }.FirstOrDefault(step => step?.GetType().Name is "DataGridCell" or "DataGridColumnHeader")
            .Get("OwningColumn");

    /// <summary>Recycling leaves a panel's children in no particular order.</summary>
    public static IReadOnlyList<Visual> InOrder(Visual parent) =>
        parent is VirtualizingPanel panel ? panel.Children.OrderBy(IndexOf).ToList()
        : RoleMap.KindOf(parent.GetType()).Recycles ? parent.GetVisualChildren().OrderBy(child => child.Bounds.Y).ThenBy(child => child.Bounds.X).ToList()
        : (IReadOnlyList<Visual>)parent.GetVisualChildren();

    /// <summary>For a collection that does not announce changes, when it has changed since the control read it.</summary>
    public static ItemCounts? Miscount(Control list)
    {
        var source = list.Get("ItemsSource");
        if (source is null or System.Collections.Specialized.INotifyCollectionChanged || Values.CountOf(source) is not { } held) return null;
        if (CountOf(list) is not { } shown) return null;
        if (shown == held) return ShowsOtherItems(list, source) ? new() { Shown = shown, Held = held, Replaced = true } : null;
        // A virtualizing panel reads the collection afresh at each layout, and a closed drop-down has yet to read it.
        var caughtUp = list is ItemsControl items && held > shown
            && (items.ItemsPanelRoot is null || items.ContainerFromIndex(shown) is not null
                || (shown > 0 && items.ContainerFromIndex(shown - 1) is null));
        return caughtUp ? null : new() { Shown = shown, Held = held };
    }

    private static bool ShowsOtherItems(Control list, object source) => list is ItemsControl items && source is System.Collections.IList held
        && items.GetRealizedContainers().Any(row => items.IndexFromContainer(row) is >= 0 and var index && held[index] is var item and not Control
            && row.IsSet(StyledElement.DataContextProperty) && !PathNow.Same(item, row.DataContext));

    public static int? CountOf(Control list) => list switch
    {
        ItemsControl items => items.ItemCount,
        _ => (list.Get("DataConnection") ?? list.Get("ItemsSourceView") ?? list.Get("Rows")).Get("Count") as int?,
    };
}
