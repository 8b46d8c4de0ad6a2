using Avalonia.Controls;
using Avalonia.Interactivity;
using Avalonia.Markup.Xaml;

namespace Cases.Trying;

public partial class TryingWindow : Window
{
    private readonly WeakReference _removed = new(null);

    public TryingWindow()
    {
        DataContext = new TryingViewModel();
        AvaloniaXamlLoader.Load(this);
        this.GetControl<TextBlock>("Coded").Opacity = 0.75;
    }

    private void OnScroll(object? sender, RoutedEventArgs e) => this.GetControl<ListBox>("Rows").ScrollIntoView(400);

    // A name in XAML would keep the control in the window's name scope, so it is made here.
    private void OnSwap(object? sender, RoutedEventArgs e)
    {
        var holder = this.GetControl<Panel>("Holder");
        _removed.Target = holder.Children.FirstOrDefault();
        holder.Children.Clear();
        holder.Children.Add(new Border { Name = "Passing", Height = 10 });
    }

    private void OnCollect(object? sender, RoutedEventArgs e)
    {
        GC.Collect();
        ((Button)sender!).Content = _removed.IsAlive ? "Alive" : "Collected";
    }
}
