using Avalonia.VisualTree;

namespace Sightline.ForAvalonia;

/// <summary>What a DataGrid's text and check box columns show takes no input. The grid swaps in an editor, and writes its value on commit.</summary>
internal static class GridCells
{
    /// <summary>The cell, if the element is what such a column shows and a person may edit it.</summary>
    public static Control? EditableCellOf(object element) =>
        element is TextBlock or CheckBox { IsHitTestVisible: false }
        && ((Control)element).Parent is Control cell && cell.GetType().Name == "DataGridCell"
        && cell.Get("OwningColumn") is { } column && column.Get("Binding") is not null
        && cell.Get("OwningGrid").Call("GetColumnEffectiveReadOnlyState", column) is false
            ? cell
            : null;

    /// <summary>Selects the cell, opens its editor, and commits. A value that the grid rejects leaves the editor open, as it does for a person.</summary>
    public static void Edit(Control cell, Action<Control> change)
    {
        var grid = cell.Get("OwningGrid");
        grid.Call("set_SelectedItem", cell.DataContext);
        grid.Call("set_CurrentColumn", cell.Get("OwningColumn"));
        if (grid.Call("BeginEdit") is not true) return;
        cell.UpdateLayout();
        if (cell.GetVisualDescendants().OfType<Control>().FirstOrDefault(part => part is TextBox or CheckBox) is { } editor) change(editor);
        grid.Call("CommitEdit");
    }
}
