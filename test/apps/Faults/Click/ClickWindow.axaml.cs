using Avalonia.Controls;
using Avalonia.Input;
using Avalonia.Interactivity;
using Avalonia.Markup.Xaml;

namespace Faults.Click;

public partial class ClickWindow : Window
{
    public ClickWindow()
    {
        DataContext = new ClickViewModel();
        AvaloniaXamlLoader.Load(this);
    }

    private void OnClick(object? sender, RoutedEventArgs e) => Report(sender);

    private void OnPressed(object? sender, PointerPressedEventArgs e) => Report(sender);

    private void OnTapped(object? sender, TappedEventArgs e) => Report(sender);

    private void Report(object? sender) => this.GetControl<TextBlock>("Result").Text = $"Clicked {(sender as Control)?.Name}";
}
