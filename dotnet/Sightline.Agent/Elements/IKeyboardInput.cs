namespace Sightline.Agent.Elements;

/// <summary>Keys that enter where the platform's do, past any input method. The system's active window stays as it is.</summary>
public interface IKeyboardInput
{
    /// <summary>Where keys meant for the element go: itself, a part of it, or for a window whatever has its focus. Null if it takes none.</summary>
    object? Receiver(object element);

    bool HasFocus(object receiver);

    /// <summary>Text that did not have the focus gets its caret at the end.</summary>
    void Focus(object receiver);

    /// <summary>Enters the field, does the work and leaves it, so that its focus events run. The focus ends where it was.</summary>
    void Visit(object receiver, Action work);

    /// <summary>Makes secret fields ask <see cref="Privacy.CopyGuard"/> before they copy. Calling it again is harmless.</summary>
    void GuardClipboard();

    /// <summary>Sends to whatever has the focus by now.</summary>
    /// <param name="key">A name such as Enter, or a character in lower case. Null for text that comes from no one key.</param>
    /// <param name="text">Entered unless a handler takes the key.</param>
    void Press(object receiver, string? key, string? text, IReadOnlyList<Modifier> held);

    /// <summary>The text as it stands, secret or not, and whether a mask adds characters to it. Null for a control that holds none.</summary>
    (string Text, bool Masked)? TextOf(object element);
}
