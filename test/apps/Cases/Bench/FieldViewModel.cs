using CommunityToolkit.Mvvm.ComponentModel;
using CommunityToolkit.Mvvm.Input;

namespace Cases.Bench;

public partial class FieldViewModel : ObservableObject
{
    [ObservableProperty]
    [NotifyCanExecuteChangedFor(nameof(ApplyCommand))]
    private string _text = "";

    [ObservableProperty]
    private bool _isOn;

    [RelayCommand(CanExecute = nameof(CanApply))]
    private void Apply() => IsOn = true;

    private bool CanApply() => Text != "";
}
