using Avalonia.Controls;
using Avalonia.Data;
using Avalonia.Input;
using Avalonia.Input.Platform;
using Avalonia.Interactivity;
using Avalonia.Markup.Xaml;

namespace Cases.Contract;

public sealed partial class FormPage : ContractPage
{
    public FormPage()
    {
        AvaloniaXamlLoader.Load(this);
        var binding = new Binding(nameof(ContractViewModel.Later));
        // Version 11.2 has no Delay.
        binding.GetType().GetProperty("Delay")?.SetValue(binding, 60_000);
        Named<TextBox>("Delayed").Bind(TextBox.TextProperty, binding);
    }

    private void OnBlur(object? sender, RoutedEventArgs blur) => Model.Heard = $"left with {((TextBox)sender!).Text}";

    private async void OnCopyToken(object? sender, RoutedEventArgs click) => await Host.Clipboard!.SetTextAsync(Named<TextBox>("ApiToken").Text);

    private void Shout(object? sender, TextChangedEventArgs change) => ((TextBox)sender!).Text = ((TextBox)sender).Text?.ToUpperInvariant();

    /// <summary>Stands in for a person at the keyboard.</summary>
    private void TypeAndUndo(object? sender, RoutedEventArgs click)
    {
        var box = Named<TextBox>("First");
        box.RaiseEvent(new TextInputEventArgs { RoutedEvent = TextInputEvent, Text = "x" });
        box.RaiseEvent(new KeyEventArgs { RoutedEvent = KeyDownEvent, Key = Key.Back });
    }
}
