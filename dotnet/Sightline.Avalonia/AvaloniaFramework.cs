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
        var writes = new WriteWatcher();
        var properties = new AvaloniaProperties(_passwords, writes);
        Tree = new AvaloniaTree(_windows, popups, _passwords, new NodeDescriber(properties, _passwords));
        Properties = properties;
        var actions = new AvaloniaActions(Tree);
        Actions = actions;
        Conditions = new AvaloniaConditions(Tree, new PointerProbe(Tree, properties, actions), writes);
        Styles = new AvaloniaStyles(Tree);
        Inspection = new AvaloniaInspection();
        Trials = new AvaloniaTrials(_windows, writes);

        // Watchers see what happens from now on; one scan catches up on an app that was already running.
        void Watch(bool fromStart) => Safely.Run(() =>
        {
            _windows.Watch();
            popups.Watch();
            _passwords.Watch();
            writes.Watch(fromStart);
            if (fromStart) return;
            foreach (var control in Tree.Everything(hidden: true).OfType<Control>())
            {
                popups.Notice(control);
                _passwords.Notice(control);
            }
        });
        if (Dispatcher.UIThread.CheckAccess()) Watch(fromStart: _windows.All().Count == 0);
        else Post(() => Watch(fromStart: false));
    }

    public IWindowLifetimes Lifetimes { get; } = new WindowLifetimes();
    public IElementTree Tree { get; }
    public IElementProperties Properties { get; }
    public IElementActions Actions { get; }
    public IElementConditions Conditions { get; }
    public IElementPictures Pictures => new AvaloniaPictures(_passwords);
    public IWindowFrames Frames => new WindowFrames();
    public IElementStyles Styles { get; }
    public IElementInspection Inspection { get; }
    public IElementTrials Trials { get; }

    public bool HasShownWindow => _windows.AnyShown;

    public string MessageLoop => "Avalonia.Threading.Dispatcher.PushFrame";

    public void Post(Action work) => Dispatcher.UIThread.Post(work, DispatcherPriority.Send);

    public void PostWhenIdle(Action work) => Dispatcher.UIThread.Post(work, DispatcherPriority.Background);

    public void FindPasswords() => _passwords.Refresh();
}
