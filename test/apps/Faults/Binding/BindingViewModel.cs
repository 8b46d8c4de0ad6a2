using System.Collections.ObjectModel;
using System.ComponentModel.DataAnnotations;
using CommunityToolkit.Mvvm.ComponentModel;
using CommunityToolkit.Mvvm.Input;

namespace Faults.Binding;

public partial class BindingViewModel : ObservableValidator
{
    [ObservableProperty]
    private string _status = "Loading";

    [ObservableProperty]
    private bool _isBusy;

    [ObservableProperty]
    private string _nickname = "Ada";

    [ObservableProperty]
    private string _city = "Oslo";

    [ObservableProperty]
    private string _subject = "Hello";

    [ObservableProperty]
    private string _remark = "None";

    [ObservableProperty]
    private string _country = "";

    [ObservableProperty]
    [NotifyDataErrorInfo]
    [EmailAddress(ErrorMessage = "Enter an email address.")]
    private string _email = ""; // fix: InvalidEmail

    [ObservableProperty]
    [NotifyDataErrorInfo]
    [CustomValidation(typeof(BindingViewModel), nameof(CheckPassword))]
    private string _password = ""; // fix: InvalidSecret

    public string Edition { get; } = "Standard";

    public ObservableCollection<Transfer> Transfers { get; } = [new()];

    public static ValidationResult? CheckPassword(string password) =>
        password.Contains('!') ? ValidationResult.Success : new ValidationResult($"'{password}' needs an exclamation mark.");

    public void Load()
    {
        Status = "Ready";
        Transfers[0].Percent = 80;
        Email = "ada.example.org";
        Password = Planted.Password;
    }

    [RelayCommand]
    private void Add() => Transfers.Add(new Transfer());

    [RelayCommand]
    private void Clear() => Transfers.Clear();
}
