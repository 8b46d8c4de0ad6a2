namespace Sightline.Agent.Elements;

/// <summary>
/// What an adapter supplies. It maps and acts; identity, pruning, redaction and the reading of code are the core's.
/// Apart from the first four members, everything is called on the UI thread.
/// </summary>
public interface IUiFramework
{
    bool HasShownWindow { get; }

    /// <summary>The method that runs the UI thread's message loop, as "Ns.Type.Method".</summary>
    string MessageLoop { get; }

    /// <summary>Queues work on the UI thread, ahead of the app's own.</summary>
    void Post(Action work);

    /// <summary>Queues work behind input, layout and the app's own jobs.</summary>
    void PostWhenIdle(Action work);

    /// <summary>Tells <see cref="Privacy.Secrets"/> what password controls hold and are bound to.</summary>
    void FindPasswords();

    IWindowLifetimes Lifetimes { get; }
    IElementTree Tree { get; }
    IElementProperties Properties { get; }
    IElementActions Actions { get; }
    IElementConditions Conditions { get; }
    IElementPictures Pictures { get; }
    IWindowFrames Frames { get; }
    IElementStyles Styles { get; }
    IElementInspection Inspection { get; }
    IElementTrials Trials { get; }
}
