using Avalonia.Controls;
using Avalonia.Interactivity;
using Avalonia.Markup.Xaml;

namespace Cases.Lifecycle;

public partial class LifecycleWindow : Window
{
    private int _count;

    public LifecycleWindow() => AvaloniaXamlLoader.Load(this);

    private void OnCount(object? sender, RoutedEventArgs e) =>
        this.GetControl<TextBlock>("CountText").Text = $"Count: {++_count}";

    private void OnFreezeForever(object? sender, RoutedEventArgs e) => Thread.Sleep(Timeout.Infinite);

    private void OnFreezeUntilFile(object? sender, RoutedEventArgs e)
    {
        var path = Environment.GetEnvironmentVariable("CASES_THAW_FILE")
            ?? throw new InvalidOperationException("CASES_THAW_FILE is not set.");
        while (!File.Exists(path))
        {
            Thread.Sleep(20);
        }
    }

    private void OnCrash(object? sender, RoutedEventArgs e) =>
        new Thread(() => throw new InvalidOperationException("Crashed on a background thread.")).Start();

    private void OnFailFast(object? sender, RoutedEventArgs e) => Environment.FailFast("Failed fast on request.");

    private void OnExit(object? sender, RoutedEventArgs e) => Environment.Exit(3);
}
