using System.Windows.Input;

namespace Cases.Commands;

public sealed class DelegateCommand(Action<object?> execute, Func<object?, bool> canExecute) : ICommand
{
    public event EventHandler? CanExecuteChanged;

    public bool CanExecute(object? parameter) => canExecute(parameter);

    public void Execute(object? parameter) => execute(parameter);

    public void RaiseCanExecuteChanged() => CanExecuteChanged?.Invoke(this, EventArgs.Empty);
}

/// <summary>Its fields hold its own lambdas, and the view model's methods lie one closure further down.</summary>
public sealed class WrappingCommand : ICommand
{
    private readonly Action<object?> _run;
    private readonly Predicate<object?> _allowed;

    public WrappingCommand(Action run, Func<bool> allowed)
    {
        _run = _ => run();
        _allowed = _ => allowed();
    }

    public event EventHandler? CanExecuteChanged;

    public bool CanExecute(object? parameter) => _allowed(parameter);

    public void Execute(object? parameter) => _run(parameter);

    public void Requery() => CanExecuteChanged?.Invoke(this, EventArgs.Empty);
}
