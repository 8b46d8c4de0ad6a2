using Avalonia.Controls;
using Avalonia.Input;
using Avalonia.Interactivity;
using Avalonia.Markup.Xaml;

namespace Cases.Contract;

public sealed partial class FormPage : ContractPage
{
    public FormPage() => AvaloniaXamlLoader.Load(this);

    private void Shout(object? sender, TextChangedEventArgs change) => ((TextBox)sender!).Text = ((TextBox)sender).Text?.ToUpperInvariant();

    /// <summary>Stands in for a person at the keyboard.</summary>
    private void TypeAndUndo(object? sender, RoutedEventArgs click)
    {
        var box = Named<TextBox>("First");
        box.RaiseEvent(new TextInputEventArgs { RoutedEvent = TextInputEvent, Text = "x" });
        box.RaiseEvent(new KeyEventArgs { RoutedEvent = KeyDownEvent, Key = Key.Back });
    }
}
