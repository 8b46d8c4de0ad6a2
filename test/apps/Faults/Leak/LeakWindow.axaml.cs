using System.Runtime.InteropServices;
using Avalonia.Controls;
using Avalonia.Interactivity;
using Avalonia.Markup.Xaml;

namespace Faults.Leak;

public partial class LeakWindow : Window
{
    private readonly LeakViewModel _model = new();
    private Window? _cached;

    public LeakWindow()
    {
        AvaloniaXamlLoader.Load(this);
        DataContext = _model;
    }

    private void OnOpen(object? sender, RoutedEventArgs e)
    {
        var kind = ((Button)sender!).Name;
        Window window = kind switch
        {
            "Static" => new ThemedWindow(),
            "Service" => new QuoteWindow(_model.Prices),
            "Timer" => new TickingWindow(),
            "Clock" => new PollingWindow(),
            "Part" => new HostWindow { Content = new Border { Child = new Badge(_model) } },
            "Listed" => new ListedWindow(),
            "Cached" => _cached = new CachedWindow(), // fix: Cached
            "Pinned" => (Window)GCHandle.Alloc(new PinnedWindow()).Target!,
            _ => new TidyWindow(),
        };
        window.Show();
        window.Close();
    }

    private async void OnDialog(object? sender, RoutedEventArgs e) => await new TidyWindow().ShowDialog(this);

    private void OnCount(object? sender, RoutedEventArgs e) =>
        this.GetControl<TextBlock>("Counts").Text = $"initializers {Themes.Initializers}, cached {_cached is not null}";
}
