using Sightline.Agent.Elements;
using Sightline.Agent.Hosting;
using Sightline.Agent.Privacy;

namespace Sightline.Agent.Acting;

/// <summary>Finds a row by what it shows, among rows of which most may not exist.</summary>
internal sealed class RowFinder(IElementRows rows, RowTexts texts)
{
    /// <summary>A search holds the UI thread, so it stops here and says how far it got.</summary>
    private const int MaxSearchMs = 4_000;
    private const int MaxSamples = 8;
    private const string CellSeparator = " | ";

    private enum Fit { None, Part, Cell, Whole }

    /// <param name="number">Counts from 1, and applies unless `text` is a row's whole text.</param>
    public RowSearch Search(object list, string? text, int? number, bool values)
    {
        var total = rows.CountOf(list) ?? 0;
        var isNumbered = number >= 1 && number <= total;
        var limit = new Deadline(MaxSearchMs);
        var (search, fit) = (new RowSearch { Total = total, Searched = total, Matches = 0 }, Fit.None);
        if (text is not null)
        {
            var realized = rows.Realized(list).OrderBy(each => each.Index).ToList();
            var mayBeWhole = !isNumbered || Read(realized.Take(1), values).All(row => row.Cells.Length == 1);
            var predict = realized.Count < total && mayBeWhole ? texts.Predictor(realized.ConvertAll(each => each.Row), values) : null;
            if (predict is not null) (search, fit) = Best(Predicted(list, predict), text, total, limit);
            // Scrolling through the rows is slow, and not worth it only to rule out that a number is a row's text.
            if (predict is null || (search.Searched < total && fit < Fit.Cell))
            {
                (search, fit) = Best(isNumbered ? Read(realized, values) : Paged(list, text, values), text, total, limit);
                if (fit == Fit.None && !isNumbered && realized is [var first, ..] && realized.Count < total) rows.Reveal(list, first.Index);
            }
        }
        if (!isNumbered || fit == Fit.Whole) return search;
        var shown = Reveal(list, number!.Value - 1) is { } row ? texts.Of(row, values) : [];
        return new() { Total = total, Searched = total, Matches = 1, Samples = [new() { Number = number.Value, Text = string.Join(CellSeparator, shown) }] };
    }

    public object? Reveal(object list, int index)
    {
        rows.Reveal(list, index);
        return rows.Realized(list).FirstOrDefault(each => each.Index == index).Row;
    }

    private static (RowSearch Search, Fit Fit) Best(IEnumerable<(int Index, string[] Cells)> all, string text, int total, Deadline limit)
    {
        var (search, best) = (new RowSearch { Total = total, Searched = 0, Matches = 0 }, Fit.None);
        foreach (var (index, cells) in all)
        {
            if (limit.RemainingMs == 0) break;
            search.Searched++;
            // A match must not give away a secret that the row would mask.
            var fit = FitOf(cells, text) == Fit.None ? Fit.None : FitOf(Array.ConvertAll(cells, cell => Secrets.Scrub(cell)), text);
            if (fit > best) (best, search.Matches, search.Samples) = (fit, 0, []);
            if (fit < best) continue;
            if (fit != Fit.None) search.Matches++;
            if (search.Samples.Count < MaxSamples) search.Samples.Add(new() { Number = index + 1, Text = Secrets.Scrub(string.Join(CellSeparator, cells)) });
        }
        return (search, best);
    }

    private static Fit FitOf(string[] cells, string text)
    {
        var whole = string.Join(CellSeparator, cells);
        return !whole.Contains(text, StringComparison.OrdinalIgnoreCase) ? Fit.None
            : whole.Trim().Length == text.Length ? Fit.Whole
            : Array.Exists(cells, cell => cell.Trim().Equals(text, StringComparison.OrdinalIgnoreCase)) ? Fit.Cell
            : Fit.Part;
    }

    /// <summary>Ends at the first item whose row cannot be foretold.</summary>
    private IEnumerable<(int, string[])> Predicted(object list, Func<object?, string[]?> predict) =>
        rows.ItemsOf(list).Select(predict).TakeWhile(cells => cells is not null).Select((cells, index) => (index, cells!));

    private IEnumerable<(int Index, string[] Cells)> Read(IEnumerable<(int Index, object Row)> realized, bool values) =>
        realized.Select(each => (each.Index, texts.Of(each.Row, values)));

    /// <summary>Scrolls through the list as a person would, as far as the first page with a sure match.</summary>
    private IEnumerable<(int, string[])> Paged(object list, string text, bool values)
    {
        for (var (next, pageSize) = (0, 1); next < rows.CountOf(list);)
        {
            // Revealing a row puts it last on the page, so the one that is a page ahead is asked for.
            foreach (var ahead in new[] { pageSize - 1, 0 })
            {
                if (!rows.Realized(list).Any(each => each.Index == next)) rows.Reveal(list, Math.Min(next + ahead, rows.CountOf(list)!.Value - 1));
            }
            var realized = rows.Realized(list).OrderBy(each => each.Index).ToList();
            var page = Read(realized.Where(each => each.Index >= next).TakeWhile((each, at) => each.Index == next + at), values).ToList();
            foreach (var row in page) yield return row;
            if (page.Count == 0 || page.Exists(row => FitOf(row.Cells, text) >= Fit.Cell)) yield break;
            (next, pageSize) = (next + page.Count, Math.Max(1, realized.Count - 2));
        }
    }
}
