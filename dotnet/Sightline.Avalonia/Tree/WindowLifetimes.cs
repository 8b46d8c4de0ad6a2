using Avalonia.Threading;

namespace Sightline.ForAvalonia;

internal sealed class WindowLifetimes : IWindowLifetimes
{
    public object? Application => Avalonia.Application.Current;

    public void Watch(Action<object> closed) => Window.WindowClosedEvent.AddClassHandler<Window>((window, _) => closed(window));

    /// <summary>One that RunOnce made lets go by itself.</summary>
    public IEnumerable<object> Timers() => Dispatcher.UIThread.GetAll("_timers").Where(timer =>
        typeof(DispatcherTimer).GetField(nameof(DispatcherTimer.Tick), System.Reflection.BindingFlags.NonPublic | System.Reflection.BindingFlags.Instance)
            ?.GetValue(timer) is Delegate tick && !tick.Method.Name.StartsWith($"<{nameof(DispatcherTimer.RunOnce)}>", StringComparison.Ordinal));

    public bool IsFramework(Type type) =>
        type.Namespace?.StartsWith("Avalonia", StringComparison.Ordinal) == true && !Agent.Code.AppAssemblies.Declares(type);
}
