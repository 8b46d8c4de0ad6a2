using Avalonia.Controls.ApplicationLifetimes;

namespace Sightline.ForAvalonia;

internal sealed class OpenWindows
{
    /// <summary>An app that runs its own main loop has no lifetime to list its windows.</summary>
    private readonly WeakSet<Window> _opened = new();
    private volatile bool _anyShown;

    /// <summary>Safe on any thread, so that a frozen app can be attached to.</summary>
    public bool AnyShown => _anyShown || Application.Current?.ApplicationLifetime is IClassicDesktopStyleApplicationLifetime { Windows.Count: > 0 };

    public void Watch()
    {
        _anyShown = All().Count > 0;
        Window.WindowOpenedEvent.AddClassHandler<Window>((window, _) =>
        {
            _opened.Add(window);
            _anyShown = true;
        });
        Window.WindowClosedEvent.AddClassHandler<Window>((window, _) => _opened.Remove(window));
    }

    public IReadOnlyList<object> All()
    {
        IEnumerable<object?> listed = Application.Current?.ApplicationLifetime switch
        {
            IClassicDesktopStyleApplicationLifetime desktop => desktop.Windows,
            ISingleViewApplicationLifetime single => [TopLevel.GetTopLevel(single.MainView)],
            _ => [],
        };
        return listed.Union(_opened.ToList()).OfType<object>().ToList();
    }
}
