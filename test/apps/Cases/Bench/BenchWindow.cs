using System.Diagnostics;
using Avalonia.Automation.Peers;
using Avalonia.Controls;
using Avalonia.Threading;

namespace Cases.Bench;

/// <summary>Prints "ready", then answers each line on stdin with the milliseconds that a bare walk of its peers took.</summary>
public sealed class BenchWindow : Window
{
    public BenchWindow(string count)
    {
        Title = "Contacts";
        Width = 800;
        Height = 600;
        var form = new StackPanel { Spacing = 4 };
        form.Children.AddRange(Form.Controls(int.Parse(count)));
        Content = new ScrollViewer { Content = form };
        Opened += (_, _) => new Thread(AnswerRequests) { IsBackground = true }.Start();
    }

    private static void Walk(AutomationPeer peer)
    {
        _ = peer.GetAutomationControlType();
        _ = peer.GetName();
        _ = peer.IsEnabled();
        _ = peer.GetBoundingRectangle();
        foreach (var child in peer.GetChildren())
        {
            Walk(child);
        }
    }

    private void AnswerRequests()
    {
        Console.WriteLine("ready");
        while (Console.ReadLine() is not null)
        {
            Console.WriteLine($"{Dispatcher.UIThread.Invoke(TimeWalk).TotalMilliseconds:F3}");
        }
    }

    private TimeSpan TimeWalk()
    {
        var start = Stopwatch.GetTimestamp();
        Walk(ControlAutomationPeer.CreatePeerForElement(this));
        return Stopwatch.GetElapsedTime(start);
    }
}
