using Avalonia.Controls;
using Avalonia.Threading;

namespace Faults.Leak;

public sealed class QuoteWindow : Window
{
    public QuoteWindow(PriceService prices)
    {
        prices.Updated += (_, _) => Title = "Updated"; // fix: Service
    }
}

public sealed class TickingWindow : Window
{
    private readonly DispatcherTimer _timer = new() { Interval = TimeSpan.FromMinutes(1) };

    public TickingWindow()
    {
        _timer.Tick += OnTick; // fix: Timer
        _timer.Start();
    }

    private void OnTick(object? sender, EventArgs e) => Title = "Tick";
}

public sealed class PollingWindow : Window
{
    private readonly System.Timers.Timer _timer = new(60_000) { Enabled = true };

    public PollingWindow()
    {
        _timer.Elapsed += (_, _) => Dispatcher.UIThread.Post(InvalidateVisual); // fix: Clock
    }
}

public sealed class HostWindow : Window;

public sealed class Badge : UserControl
{
    public Badge(LeakViewModel model)
    {
        model.PropertyChanged += (_, change) => Content = change.PropertyName; // fix: Part
    }
}

public sealed class ListedWindow : Window
{
    private static readonly List<ListedWindow> All = [];

    public ListedWindow()
    {
        All.Add(this); // fix: Listed
    }
}

public sealed class CachedWindow : Window;

public sealed class PinnedWindow : Window; // fix: Pinned

/// <summary>Undoes all that it does.</summary>
public sealed class TidyWindow : Window
{
    private readonly DispatcherTimer _timer = new() { Interval = TimeSpan.FromMinutes(1) };

    public TidyWindow()
    {
        var close = new Button { Name = "CloseTidy", Content = "Close" };
        close.Click += (_, _) => Close();
        Content = new StackPanel { Children = { new TextBox { Name = "Note" }, close } };
        Themes.Changed += Refresh;
        _timer.Tick += (_, _) => Refresh();
        _timer.Start();
    }

    protected override void OnClosed(EventArgs e)
    {
        Themes.Changed -= Refresh;
        _timer.Stop();
        base.OnClosed(e);
    }

    private void Refresh() => Title = "Refreshed";
}
