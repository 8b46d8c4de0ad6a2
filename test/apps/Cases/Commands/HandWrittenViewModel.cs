using System.Windows.Input;
using CommunityToolkit.Mvvm.ComponentModel;

namespace Cases.Commands;

public sealed class HandWrittenViewModel : ObservableObject
{
    private string _note = "";
    private int _posts;

    public HandWrittenViewModel()
    {
        var minimum = 5;
        PostCommand = new DelegateCommand(_ => Posts++, _ => Note.Length >= minimum);
        ClearCommand = new WrappingCommand(Clear, CanClear);
        UndoCommand = new UndoCommand(this);
    }

    public DelegateCommand PostCommand { get; }

    public WrappingCommand ClearCommand { get; }

    public ICommand UndoCommand { get; }

    public string Note
    {
        get => _note;
        set
        {
            SetProperty(ref _note, value);
            PostCommand.RaiseCanExecuteChanged();
            ClearCommand.Requery();
        }
    }

    public int Posts
    {
        get => _posts;
        set => SetProperty(ref _posts, value);
    }

    private void Clear() => Note = "";

    private bool CanClear() => Note != "";
}
