using Avalonia.Controls;
using Avalonia.Threading;

namespace Cases.Frames;

/// <summary>What is typed into OnClose decides what closing the window does.</summary>
public sealed class FramesWindow : Window
{
    private readonly TextBox _onClose = new() { Name = "OnClose" };
    private readonly TextBlock _log = new() { Name = "Log", Text = "open" };
    private readonly TextBlock _size = new() { Name = "Size" };

    public FramesWindow()
    {
        (Title, Width, Height, MinWidth, MaxHeight) = ("Frames", 400, 300, 200, 600);
        var openTool = new Button { Name = "OpenTool", Content = "Tool" };
        openTool.Click += (_, _) => ShowTool();
        Content = new StackPanel { Children = { _onClose, openTool, _log, _size } };
        SizeChanged += (_, e) => _size.Text = $"{e.NewSize.Width} wide";
    }

    protected override void OnClosing(WindowClosingEventArgs e)
    {
        _log.Text = $"{e.CloseReason} by {(e.IsProgrammatic ? "code" : "a person")}";
        e.Cancel = !string.IsNullOrEmpty(_onClose.Text);
        switch (_onClose.Text)
        {
            case "ask":
                Ask();
                break;
            case "nest":
                var frame = new DispatcherFrame();
                Ask().Closed += (_, _) => frame.Continue = false;
                Dispatcher.UIThread.PushFrame(frame);
                break;
            case "throw":
                throw new InvalidOperationException("Nothing was saved.");
        }
    }

    private Window Ask()
    {
        var dialog = new Window { Title = "Save changes?", Width = 200, Height = 100 };
        _ = dialog.ShowDialog(this);
        return dialog;
    }

    private void ShowTool() =>
        new Window { Title = "Tool", Width = 150, Height = 100, CanResize = false, Content = new Button { Name = "InTool" } }.Show(this);
}
