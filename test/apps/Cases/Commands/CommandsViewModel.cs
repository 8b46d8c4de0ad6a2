namespace Cases.Commands;

public sealed class CommandsViewModel
{
    public ToolkitViewModel Toolkit { get; } = new();

    public GuardsViewModel Guards { get; } = new();

    public HandWrittenViewModel HandWritten { get; } = new();

    public ReactiveViewModel Reactive { get; } = new();

    public MethodsViewModel Methods { get; } = new();

    public StateViewModel State { get; } = new();
}
