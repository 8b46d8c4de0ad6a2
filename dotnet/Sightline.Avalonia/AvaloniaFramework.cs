using Avalonia.Threading;
using Sightline.Agent.Hosting;

namespace Sightline.ForAvalonia;

/// <summary>The adapter for Avalonia 11.2 and later. It is created, on any thread, once the application object exists.</summary>
public sealed class AvaloniaFramework : IUiFramework
{
    private readonly OpenWindows _windows = new();
    private readonly Passwords _passwords = new();

    public AvaloniaFramework()
    {
        var popups = new OpenPopups();
        var properties = new AvaloniaProperties(_passwords);
        Tree = new AvaloniaTree(_windows, popups, _passwords, new NodeDescriber(properties, _passwords));
        Properties = properties;
        Actions = new AvaloniaActions(Tree);

        // Watchers see what happens from now on; one scan catches up on an app that was already running.
        Post(() => Safely.Run(() =>
        {
            _windows.Watch();
            popups.Watch();
            _passwords.Watch();
            foreach (var control in Tree.Everything(hidden: true).OfType<Control>())
            {
                popups.Notice(control);
                _passwords.Notice(control);
            }
        }));
    }

    public IElementTree Tree { get; }
    public IElementProperties Properties { get; }
    public IElementActions Actions { get; }

    public bool HasShownWindow => _windows.AnyShown;

    public void Post(Action work) => Dispatcher.UIThread.Post(work, DispatcherPriority.Send);

    public void PostWhenIdle(Action work) => Dispatcher.UIThread.Post(work, DispatcherPriority.Background);

    public void FindPasswords() => _passwords.Refresh();
}
