using CommunityToolkit.Mvvm.ComponentModel;
using CommunityToolkit.Mvvm.Input;

namespace Cases.Secrets;

public sealed record Account(string User, string Password);

public partial class SecretsViewModel : ObservableObject
{
    [ObservableProperty]
    [NotifyPropertyChangedFor(nameof(Hint))]
    [NotifyCanExecuteChangedFor(nameof(LoginCommand))]
    private string _pin = Planted.Pin;

    public int Typed => Pin.Length;

    public string Hint => $"You typed {Pin.Length} characters";

    public string ApiKey { get; } = Planted.ApiKey;

    public string AccessToken { get; } = Planted.AccessToken;

    public string ConnectionString { get; } = Planted.ConnectionString;

    public Account Account { get; } = new("ada", Planted.AccountPassword);

    public string SortKey { get; } = "surname";

    [RelayCommand(CanExecute = nameof(CanLogin))]
    private void Login() => Pin = "";

    private bool CanLogin() => Typed >= 1000;

    [RelayCommand(CanExecute = nameof(CanUnlock))]
    private void Unlock() => Pin = "";

    private bool CanUnlock() => Count(Pin) >= 1000;

    private static int Count(string text)
    {
        var count = 0;
        foreach (var _ in text) count++;
        return count;
    }

    [RelayCommand(CanExecute = nameof(CanConnect))]
    private void Connect() => Pin = ApiKey;

    // Only the last operand is false, so every member is read.
    private bool CanConnect() => ApiKey != "" && AccessToken != "" && ConnectionString != "" && SortKey == "date";

    [RelayCommand(CanExecute = nameof(CanSwitchAccount))]
    private void SwitchAccount() => Pin = Account.Password;

    private bool CanSwitchAccount() => Account is null;
}
