using CommunityToolkit.Mvvm.ComponentModel;

namespace Faults.Command;

public abstract class DocumentViewModel : ObservableObject
{
    private bool _isLoading = true;

    protected DocumentViewModel() => CloseCommand = new DelegateCommand(() => IsLoading = true, () => !IsLoading);

    public DelegateCommand CloseCommand { get; }

    public bool IsLoading // fix: StuckInBase
    {
        get => _isLoading;
        set => SetProperty(ref _isLoading, value);
    }
}
