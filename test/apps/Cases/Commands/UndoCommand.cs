using System.Windows.Input;

namespace Cases.Commands;

public sealed class UndoCommand : ICommand
{
    private readonly HandWrittenViewModel _owner;

    public UndoCommand(HandWrittenViewModel owner)
    {
        _owner = owner;
        owner.PropertyChanged += (_, _) => CanExecuteChanged?.Invoke(this, EventArgs.Empty);
    }

    public event EventHandler? CanExecuteChanged;

    public bool CanExecute(object? parameter) => _owner.Posts > 0;

    public void Execute(object? parameter)
    {
        _owner.Posts--;
    }
}
