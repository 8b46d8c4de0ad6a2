namespace Sightline.Agent.Elements;

/// <summary>The rows of lists, grids, drop-downs, tab strips and the branches of trees. Indexes count from 0.</summary>
public interface IElementRows
{
    /// <summary>Null for an element that has no rows.</summary>
    int? CountOf(object list);

    /// <summary>The data behind the rows, in their order.</summary>
    IEnumerable<object?> ItemsOf(object list);

    /// <summary>The rows that exist now.</summary>
    IEnumerable<(int Index, object Row)> Realized(object list);

    /// <summary>Makes the row if need be, and scrolls it into view.</summary>
    void Reveal(object list, int index);

    /// <summary>Null where only a click selects.</summary>
    /// <param name="add">Keep what is selected, if the list allows that.</param>
    Action? PrepareSelect(object row, bool add);
}
