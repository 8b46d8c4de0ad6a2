using Avalonia.Controls;
using Avalonia.Interactivity;
using Avalonia.Markup.Xaml;

namespace Faults.Code;

public partial class CodeWindow : GuardedWindowBase
{
    public CodeWindow()
    {
        AvaloniaXamlLoader.Load(this);
        this.GetControl<Button>("InConstructor").IsEnabled = false; // fix: InConstructor
        this.GetControl<Button>("HealthyRestored").IsEnabled = false;
        Opened += OnWindowOpened;
    }

    private async void OnWindowOpened(object? sender, EventArgs e)
    {
        var export = this.GetControl<Button>("InOpened");
        export.IsVisible = false; // fix: InOpened
        this.GetControl<TextBlock>("ThroughSetValue").SetValue(TextBlock.TextProperty, "Trial expired"); // fix: ThroughSetValue
        Lock(this.GetControl<StackPanel>("Shipping"));
        this.GetControl<Button>("HealthyRestored").IsEnabled = true;

        await Task.Yield();
        this.GetControl<Button>("AfterAwait").IsEnabled = false; // fix: AfterAwait
    }

    private static void Lock(Control section)
    {
        section.IsEnabled = false; // fix: OnAncestor
    }

    private void OnFileLoaded(object? sender, RoutedEventArgs e)
    {
        var button = (Button)sender!;
        button.IsEnabled = button.Content is string name && name.EndsWith(".PDF"); // fix: InTemplate
    }

    private void OnSend(object? sender, RoutedEventArgs e)
    {
        ((Button)sender!).IsEnabled = false; // fix: AfterClick
    }
}
