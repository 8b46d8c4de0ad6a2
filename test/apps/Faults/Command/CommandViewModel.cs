using System.Collections.ObjectModel;
using System.Windows.Input;
using CommunityToolkit.Mvvm.ComponentModel;
using CommunityToolkit.Mvvm.Input;
using ReactiveUI;

namespace Faults.Command;

public partial class CommandViewModel : DocumentViewModel
{
    private readonly TaskCompletionSource _serverReply = new();

    [ObservableProperty]
    private string _title = ""; // fix: StuckDisabled

    [ObservableProperty]
    private int _balance = 50; // fix: StuckEnabled

    [ObservableProperty]
    private string _printer = "";

    [ObservableProperty]
    [NotifyCanExecuteChangedFor(nameof(SearchCommand))]
    private string _query = "";

    [ObservableProperty]
    [NotifyCanExecuteChangedFor(nameof(UndoCommand))]
    private int _edits;

    [ObservableProperty]
    private string _result = "Nothing ran";

    public CommandViewModel()
    {
        GoToPageCommand = new DelegateCommand<int>(page => Result = $"Page {page}");
        RemoveCommand = new DelegateCommand<Job>(job => Jobs.Remove(job));
        SyncCommand = ReactiveCommand.CreateFromTask(SyncAsync);
    }

    public ObservableCollection<Job> Jobs { get; } = [new("Backup")];

    public ICommand GoToPageCommand { get; }

    public ICommand RemoveCommand { get; }

    public ICommand SyncCommand { get; }

    [RelayCommand]
    private void Drop(Job job) => Jobs.Remove(job);

    public void Load()
    {
        Title = "Report";
        Balance = 0;
        IsLoading = false;
        Printer = "Laser";
        Query = "lamp";
        Jobs[0].HasFailed = true;
    }

    public void Print() => Result = $"Printed on {Printer}";

    public bool CanPrint(object? parameter) => Printer != ""; // fix: StuckMethod

    [RelayCommand(CanExecute = nameof(CanSave))]
    private void Save() => Result = "Saved";

    private bool CanSave() => Title != "";

    [RelayCommand(CanExecute = nameof(CanPay))]
    private void Pay() => Result = "Paid";

    private bool CanPay() => Balance > 0;

    [RelayCommand]
    private void Zoom(int percent) => Result = $"Zoomed to {percent}";

    [RelayCommand]
    private async Task UploadAsync() // fix: StillRunning
    {
        await _serverReply.Task;
        Result = "Uploaded";
    }

    private async Task SyncAsync() // fix: StillRunningReactive
    {
        await _serverReply.Task;
        Result = "Synced";
    }

    [RelayCommand(CanExecute = nameof(CanUndo))]
    private void Undo() => Edits--;

    private bool CanUndo() => Edits > 0;

    [RelayCommand(CanExecute = nameof(CanSearch))]
    private void Search() => Result = $"Searched for {Query}";

    private bool CanSearch() => Query != "";
}
