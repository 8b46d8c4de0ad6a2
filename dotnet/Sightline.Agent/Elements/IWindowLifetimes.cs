namespace Sightline.Agent.Elements;

/// <summary>What an adapter supplies for finding closed windows that stay alive. It is used on the UI thread.</summary>
public interface IWindowLifetimes
{
    /// <summary>Reports each window that closes from now on.</summary>
    void Watch(Action<object> closed);

    object? Application { get; }

    /// <summary>The timers that the framework keeps running.</summary>
    IEnumerable<object> Timers();

    /// <summary>On any thread. What the framework's own fields hold, it lets go of by itself.</summary>
    bool IsFramework(Type type);
}
