using System.Collections;
using Avalonia.VisualTree;

namespace Sightline.ForAvalonia;

/// <summary>DataGrid, TreeDataGrid and ItemsRepeater come from packages that we do not reference, so they are known by their members.</summary>
internal sealed class AvaloniaRows : IElementRows
{
    public int? CountOf(object list) => list is Control control and not (MenuBase or MenuItem) ? Lists.CountOf(control) : null;

    public IEnumerable<object?> ItemsOf(object list) => list is ItemsControl items
        ? items.ItemsView
        : Enumerable.Range(0, CountOf(list) ?? 0).Select(index => ItemAt(list, index));

    public IEnumerable<(int Index, object Row)> Realized(object list)
    {
        var rows = list is ItemsControl items
            ? items.GetRealizedContainers()
            : ((Visual)list).GetVisualDescendants().OfType<Control>().Where(row => Lists.IsRow(row, RoleMap.RoleOf(row)) && Lists.OwnerOf(row) == list);
        return rows.Select(row => (Index: list is ItemsControl owner ? owner.IndexFromContainer(row) : Lists.IndexOf(row), Row: (object)row))
            .Where(each => each.Index >= 0);
    }

    public void Reveal(object list, int index)
    {
        var control = (Control)list;
        LayOut(control);
        if (list is Carousel slides) slides.SelectedIndex = index;
        else if (list is ItemsControl items) items.ScrollIntoView(index);
        else if (list.Get("DataConnection") is not null) list.Call("ScrollIntoView", ItemAt(list, index), null);
        else if (list.Get("RowsPresenter") is { } presenter) presenter.Call("BringIntoView", index, null);
        else if (list.Call("GetOrCreateElement", index) is Control made)
        {
            control.UpdateLayout();
            made.BringIntoView();
        }
        LayOut(control);
    }

    public Action? PrepareSelect(object row, bool add)
    {
        var control = (Control)row;
        if (control is TreeViewItem item && item.FindAncestorOfType<TreeView>() is { } tree)
        {
            var data = ((ItemsControl)item.Parent!).ItemFromContainer(item);
            return add && tree.SelectionMode.HasFlag(SelectionMode.Multiple) ? () => Add(tree.SelectedItems, data) : () => tree.SelectedItem = data;
        }
        switch (Lists.OwnerOf(control))
        {
            case ListBox box when add: return () => box.Selection.Select(box.IndexFromContainer(control));
            case SelectingItemsControl list: return () =>
            {
                list.SelectedIndex = list.IndexFromContainer(control);
                (list as ComboBox)?.SetCurrentValue(ComboBox.IsDropDownOpenProperty, false);
            };
            case { } grid when grid.Get("DataConnection") is not null:
                return add && grid.Get("SelectionMode")?.ToString() != "Single"
                    ? () => Add((IList)grid.Get("SelectedItems")!, control.DataContext)
                    : () => grid.Call("set_SelectedItem", control.DataContext);
            case { } grid when grid.Get("RowSelection") is { } selection:
                return () => selection.Call(add ? "Select" : "set_SelectedIndex", grid.Get("Rows").Call("RowIndexToModelIndex", Lists.IndexOf(control)));
            default: return null;
        }
    }

    private static void Add(IList selected, object? item)
    {
        if (!selected.Contains(item)) selected.Add(item);
    }

    /// <summary>The rows of a drop-down are in another window than their list.</summary>
    private static void LayOut(Control list) => ((list as ItemsControl)?.Presenter ?? list).UpdateLayout();

    private static object? ItemAt(object list, int index) =>
        list.Get("DataConnection") is { } connection ? connection.Call("GetDataItem", index)
        : list.Get("Rows") is IReadOnlyList<object> rows ? rows[index].Get("Model")
        : list.Get("ItemsSourceView").Call("GetAt", index);
}
