using Avalonia.Controls;
using Avalonia.Interactivity;
using Avalonia.Markup.Xaml;

namespace Cases.Secrets;

public partial class SecretsWindow : Window
{
    private readonly SecretsViewModel _model = new();

    public SecretsWindow()
    {
        DataContext = _model;
        AvaloniaXamlLoader.Load(this);
        _model.PropertyChanged += (_, _) => WriteEcho();
        WriteEcho();
    }

    private void WriteEcho() => this.GetControl<TextBlock>("EchoFromCode").Text = $"Entered {_model.Pin} just now";

    private void OnRevealChanged(object? sender, RoutedEventArgs e) =>
        this.GetControl<TextBox>("PinBox").PasswordChar = sender is CheckBox { IsChecked: true } ? default : '*';

    private void OnThrowInHandler(object? sender, RoutedEventArgs e) => Reject();

    private void OnThrowInBackground(object? sender, RoutedEventArgs e) => new Thread(Reject).Start();

    private void Reject() => throw new InvalidOperationException($"Rejected {_model.Pin} at the door, as {Uri.EscapeDataString(_model.Pin).ToUpperInvariant()}.");
}
