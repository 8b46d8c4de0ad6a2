using CommunityToolkit.Mvvm.ComponentModel;
using CommunityToolkit.Mvvm.Input;

namespace Faults.Command;

public partial class Job(string title) : ObservableObject
{
    [ObservableProperty]
    private bool _hasFailed; // fix: StuckInRow

    public string Title { get; } = title;

    [RelayCommand(CanExecute = nameof(HasFailed))]
    private void Retry() => HasFailed = false;
}
