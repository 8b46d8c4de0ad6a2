namespace Faults.Layout;

public sealed class LayoutViewModel
{
    public bool IsReadOnly { get; } = true;

    public double SidebarWidth { get; set; }

    public IReadOnlyList<string> Few { get; } = ["Introduction"];

    public IReadOnlyList<string> Many { get; } = [.. Enumerable.Range(1, 100).Select(number => $"Entry {number}")];
}
