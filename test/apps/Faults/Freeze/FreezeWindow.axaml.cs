using Avalonia.Controls;
using Avalonia.Interactivity;
using Avalonia.Markup.Xaml;
using Avalonia.Threading;

namespace Faults.Freeze;

public partial class FreezeWindow : Window
{
    public FreezeWindow()
    {
        AvaloniaXamlLoader.Load(this);
        DataContext = new FreezeViewModel();
        if (Environment.GetEnvironmentVariable("FAULTS_FROZEN_FILE") is { } path)
        {
            Opened += (_, _) => Dispatcher.UIThread.Post(() => FreezeAndTell(path), DispatcherPriority.Background);
        }
    }

    private void OnSleep(object? sender, RoutedEventArgs e)
    {
        Title = "Sleeping";
        Thread.Sleep(Timeout.Infinite); // fix: Sleep
    }

    private static void FreezeAndTell(string path)
    {
        File.WriteAllText(path, "");
        new ManualResetEventSlim().Wait(); // fix: Unasked
    }
}

/// <summary>Freezes before the message loop has started.</summary>
public sealed class FreezeAtStartWindow : Window
{
    public FreezeAtStartWindow()
    {
        Title = FreezeViewModel.FetchAsync().GetAwaiter().GetResult(); // fix: AtStart
    }
}
