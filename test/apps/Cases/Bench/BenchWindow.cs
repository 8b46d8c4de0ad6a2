using System.Diagnostics;
using Avalonia.Automation.Peers;
using Avalonia.Controls;
using Avalonia.Threading;

namespace Cases.Bench;

/// <summary>
/// Prints the milliseconds from the start of the process to its opening, which it also keeps in Tag. Then it answers each
/// line on stdin with the milliseconds that a bare walk of its peers took.
/// </summary>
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
        Opened += (_, _) =>
        {
            var startedInMs = (int)(DateTime.Now - Process.GetCurrentProcess().StartTime).TotalMilliseconds;
            Tag = startedInMs;
            new Thread(() => AnswerRequests(startedInMs)) { IsBackground = true }.Start();
        };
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

    private void AnswerRequests(int startedInMs)
    {
        Console.WriteLine(startedInMs);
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
