using Avalonia.Input;
using Avalonia.VisualTree;

namespace Sightline.ForAvalonia;

/// <summary>Avalonia has one focused element for the whole app, and moving it does not activate a window.</summary>
internal sealed class KeyboardInput(IElementTree tree, Passwords passwords) : IKeyboardInput
{
    /// <summary>Where the protocol's name or character is not Avalonia's. Punctuation is as on a US keyboard.</summary>
    private static readonly Dictionary<string, Key> Keys = new()
    {
        ["Backspace"] = Key.Back, ["Menu"] = Key.Apps, ["Alt"] = Key.LeftAlt, [" "] = Key.Space, ["+"] = Key.OemPlus, ["="] = Key.OemPlus,
        ["-"] = Key.OemMinus, [","] = Key.OemComma, ["."] = Key.OemPeriod, ["/"] = Key.OemQuestion, [";"] = Key.OemSemicolon,
        ["'"] = Key.OemQuotes, ["["] = Key.OemOpenBrackets, ["]"] = Key.OemCloseBrackets, ["\\"] = Key.OemPipe, ["`"] = Key.OemTilde,
    };

    private static object Device => RawInput.Services[RawInput.TypeOf("Input.IKeyboardDevice")]()!;

    private static Visual? Focused => Device.Get("FocusedElement") as Visual;

    public object? Receiver(object element)
    {
        var visual = (element as Popup)?.Child ?? (Visual)element;
        if (Focused is { } focused && tree.SelfAndAncestors(focused).Contains(element)
            && (element is not InputElement { Focusable: true } || element is TopLevel or UserControl || focused.TemplatedParent == element))
        {
            return focused;
        }
        // A window that is not active remembers where its focus was.
        if (element is TopLevel window) return Remembered(window) ?? window;
        var takers = visual.GetSelfAndVisualDescendants().OfType<InputElement>()
            .Where(each => each is { Focusable: true, IsEffectivelyEnabled: true, IsEffectivelyVisible: true });
        return takers.FirstOrDefault(each => each is TextBox && each.TemplatedParent == element)
            ?? (element is ListBox or TreeView ? takers.FirstOrDefault(each => each.Get("IsSelected") is true) ?? takers.FirstOrDefault(each => each != element) : null)
            ?? takers.FirstOrDefault()
            // A grid takes the keys for its rows, and a list item those for its text.
            ?? (tree.SelfAndAncestors(element).Any(step => Roles.IsItem(tree.TraitsOf(step).Role))
                ? visual.GetVisualAncestors().OfType<InputElement>().FirstOrDefault(each => each.Focusable)
                : null);
    }

    public bool HasFocus(object receiver) => Focused == receiver || (Focused is null && receiver is TopLevel);

    public void Focus(object receiver)
    {
        if (HasFocus(receiver)) return;
        // Before the focus, so that a field which selects its text on getting it still does.
        if (receiver is TextBox box && Remembered(TopLevel.GetTopLevel(box)) != box) ValueWrites.MoveCaretToEnd(box);
        if (!((InputElement)receiver).Focus() && receiver is TopLevel) ClearFocus();
    }

    public void Visit(object receiver, Action work)
    {
        var before = Focused as InputElement;
        ((InputElement)receiver).Focus();
        work();
        ClearFocus();
        before?.Focus();
    }

    public void GuardClipboard() => passwords.GuardClipboard();

    public void Press(object receiver, string? key, string? text, IReadOnlyList<Modifier> held)
    {
        if (TopLevel.GetTopLevel(Focused ?? (Visual)receiver) is not { } surface) return;
        // A dialog that has just opened may not have taken the focus yet.
        if (tree.WindowOf(surface) is Window owner && Modals.Over(owner) is not null) return;
        var (device, time) = (Device, (ulong)Environment.TickCount64);
        bool Send(string type, Key code, IEnumerable<Modifier> down, string? symbol = null) => RawInput.Send(
            surface, "RawKeyEventArgs", device, time, Enum.Parse(RawInput.TypeOf("Input.Raw.RawKeyEventType"), type),
            code, RawInput.FlagsOf(down), PhysicalKey.None, symbol);

        var pressed = key is null ? Key.None : KeyOf(key);
        for (var index = 0; index < held.Count; index++) Send("KeyDown", KeyOf(held[index]), held.Take(index + 1));
        var isTaken = pressed != Key.None && Send("KeyDown", pressed, held, text ?? (key?.Length == 1 ? key : null));
        if (text is not null && !isTaken) RawInput.Send(surface, "RawTextInputEventArgs", device, time, text);
        if (pressed != Key.None) Send("KeyUp", pressed, held, text);
        for (var index = held.Count - 1; index >= 0; index--) Send("KeyUp", KeyOf(held[index]), held.Take(index));
    }

    public (string Text, bool Masked)? TextOf(object element) => element switch
    {
        TextBox box => (box.Text ?? "", box is MaskedTextBox),
        _ => tree.TraitsOf(element).Role == Roles.TextBox && element.Get("Text") is string text ? (text, false) : null,
    };

    private static void ClearFocus() => Device.Call("SetFocusedElement", null, NavigationMethod.Unspecified, KeyModifiers.None);

    private static InputElement? Remembered(TopLevel? window) =>
        window?.FocusManager.Call("GetFocusedElement", window) as InputElement is { IsEffectivelyVisible: true } last
        && TopLevel.GetTopLevel(last) == window ? last : null;

    private static Key KeyOf(string name) => Keys.TryGetValue(name, out var key) ? key
        : name is [>= '0' and <= '9' and var digit] ? Key.D0 + (digit - '0')
        : char.IsAsciiLetter(name[0]) && Enum.TryParse(name, ignoreCase: true, out key) ? key
        : Key.None;

    private static Key KeyOf(Modifier modifier) => modifier switch
    {
        Modifier.Ctrl => Key.LeftCtrl,
        Modifier.Shift => Key.LeftShift,
        Modifier.Alt => Key.LeftAlt,
        _ => Key.LWin,
    };
}
