using Avalonia.Controls;
using Avalonia.Controls.Primitives;
using Avalonia.Interactivity;
using Avalonia.Markup.Xaml;
using Avalonia.Threading;

namespace Cases.Contract;

public sealed partial class TimingPage : ContractPage
{
    private readonly List<WeakReference> _dialogs = [];
    private TaskCompletionSource _loaded = new();

    public TimingPage() => AvaloniaXamlLoader.Load(this);

    private async void OnLoad(object? sender, RoutedEventArgs click)
    {
        await (_loaded = new()).Task;
        Model.Heard = "loaded";
    }

    private void OnRelease(object? sender, RoutedEventArgs click) => _loaded.TrySetResult();

    private async void ShowLater(object? sender, RoutedEventArgs click)
    {
        await Task.Delay(900);
        Named<Button>("Late").IsVisible = true;
    }

    private void StartTimer(object? sender, RoutedEventArgs click) => DispatcherTimer.RunOnce(() => Model.Heard = "ticked", TimeSpan.FromMilliseconds(300));

    private async void OpenModal(object? sender, RoutedEventArgs click) => await Dialog("Modal").ShowDialog(Host);

    private void OpenNested(object? sender, RoutedEventArgs click)
    {
        var (dialog, frame) = (Dialog("Nested"), new DispatcherFrame());
        dialog.Closed += (_, _) => frame.Continue = false;
        _ = dialog.ShowDialog(Host);
        Dispatcher.UIThread.PushFrame(frame);
        Model.Heard = "nested loop ended";
    }

    /// <summary>Stands in for the window in which a person is working.</summary>
    private void OpenWatcher(object? sender, RoutedEventArgs click)
    {
        var (watcher, host, losses) = (Dialog("Watcher"), Host, 0);
        void Lost(object? window, EventArgs change) => watcher.Title = $"Watcher lost the focus {++losses} times";
        watcher.Show();
        watcher.Activate();
        watcher.Deactivated += Lost;
        host.Activated += Lost;
        watcher.Closed += (_, _) => host.Activated -= Lost;
    }

    private void OnHide(object? sender, RoutedEventArgs click) => ((Window)_dialogs[^1].Target!).IsVisible ^= true;

    private void OnQuit(object? sender, RoutedEventArgs click) => Environment.Exit(0);

    private void OpenCrowd(object? sender, RoutedEventArgs click)
    {
        var window = Dialog("Crowd");
        ((Panel)window.Content!).Children.AddRange(Enumerable.Range(1, 10_000).Select(number => new TextBlock { Text = $"Line {number}" }));
        window.Show();
    }

    private Window Dialog(string title)
    {
        var close = new Button { Name = "Dismiss", Content = "Dismiss", IsCancel = true, [ToolTip.TipProperty] = "Closes it" };
        var dialog = new Window { Title = title, Width = 200, Height = 100, Content = new StackPanel { Children = { close, new TextBox { Name = "Reason" } } } };
        close.Click += (_, _) => dialog.Close();
        _dialogs.Add(new(dialog));
        return dialog;
    }

    private void OnThrow(object? sender, RoutedEventArgs click) => throw new InvalidOperationException("Out of paper");

    private void OnSwallow(object? sender, RoutedEventArgs click)
    {
        try
        {
            Model.Heard = Model.Cards[99];
        }
        catch (Exception)
        {
            // The kind of fault that shows nowhere on screen.
        }
    }

    private void OnMisbind(object? sender, RoutedEventArgs click) => Named<ContentControl>("Slot").Content = Model.Parts[0];

    private void OnBlock(object? sender, RoutedEventArgs click)
    {
        while (File.Exists(Model.First)) Thread.Sleep(20);
    }

    private void CountAlive(object? sender, RoutedEventArgs click)
    {
        GC.Collect();
        GC.WaitForPendingFinalizers();
        var bytes = GC.GetTotalMemory(forceFullCollection: true);
        _dialogs.RemoveAll(dialog => !dialog.IsAlive);
        Model.Heard = $"{_dialogs.Count} dialogs alive, {bytes} bytes";
    }

    /// <summary>Keeps the queue full above the priority at which an app counts as idle.</summary>
    private void OnSpin(object? sender, RoutedEventArgs click) => Dispatcher.UIThread.Post(() =>
    {
        Thread.Sleep(1);
        if (((ToggleButton)sender!).IsChecked == true) OnSpin(sender, click);
    }, DispatcherPriority.Input);

    private void KeepChanging(object? sender, RoutedEventArgs click)
    {
        var (model, next) = (Model, 0);
        DispatcherTimer.Run(() =>
        {
            model.Churn.Insert(0, $"Event {++next}");
            if (model.Churn.Count > 5) model.Churn.RemoveAt(5);
            if (((ToggleButton)sender!).IsChecked == true) return true;
            model.Churn.Clear();
            return false;
        }, TimeSpan.FromMilliseconds(2));
    }
}
