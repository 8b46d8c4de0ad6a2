using System.Globalization;
using Avalonia.Automation.Peers;
using Avalonia.Automation.Provider;
using Avalonia.Data;
using Calendar = Avalonia.Controls.Calendar;

namespace Sightline.ForAvalonia;

/// <summary>Sets a control's value as input would: the binding stays, and carries it to the view model.</summary>
internal static class ValueWrites
{
    private static readonly CultureInfo Invariant = CultureInfo.InvariantCulture;

    public static ValueWrite Prepare(Visual element, string text) => element switch
    {
        TextBox { IsReadOnly: true } or NumericUpDown { IsReadOnly: true } or ProgressBar => Refuse(ObstacleKind.ReadOnly),
        TextBox { MaxLength: > 0 } box when text.Length > box.MaxLength => Refuse(ObstacleKind.BadValue, $"at most {box.MaxLength} characters"),
        TextBox box => Within(ValueLimits.On(box, text), box, text),
        AutoCompleteBox => Set(element, text),
        ComboBox combo when combo.Get("IsEditable") is true => Set(combo, text, AvaloniaProperties.Find(combo, "Text")),
        NumericUpDown when text == "" => Set(element, null),
        NumericUpDown spinner => decimal.TryParse(text, NumberStyles.Float, Invariant, out var number) && number >= spinner.Minimum
            && number <= spinner.Maximum
            ? Set(spinner, number)
            : RefuseNumber(spinner.Minimum, spinner.Maximum),
        RangeBase range => double.TryParse(text, NumberStyles.Float, Invariant, out var number) && number >= range.Minimum && number <= range.Maximum
            ? Within(ValueLimits.On(range, number), range, number)
            : RefuseNumber(range.Minimum, range.Maximum),
        DatePicker or CalendarDatePicker or Calendar or TimePicker when text == "" => Set(element, null),
        DatePicker or CalendarDatePicker or Calendar => DateTime.TryParseExact(text, "yyyy-MM-dd", Invariant, DateTimeStyles.None, out var date)
            && date.Year is > 1 and < 9999
            ? Within(ValueLimits.On(element, date), element, element is DatePicker ? new DateTimeOffset(date) : (object)date)
            : Refuse(ObstacleKind.BadValue, "a date as yyyy-MM-dd"),
        TimePicker picker => TimeSpan.TryParseExact(text, [@"h\:mm", @"h\:mm\:ss"], Invariant, out var time)
            ? Within(ValueLimits.On(picker, time), picker, time)
            : Refuse(ObstacleKind.BadValue, "a time as HH:mm"),
        TextBlock when GridCells.EditableCellOf(element) is { } cell =>
            Plainly(() => GridCells.Edit(cell, editor => editor.SetCurrentValue(TextBox.TextProperty, text))),
        Control custom when RoleMap.KindOf(custom.GetType()).AsksPeer
            && ControlAutomationPeer.CreatePeerForElement(custom).GetProvider<IValueProvider>() is { } provider =>
            provider.IsReadOnly ? Refuse(ObstacleKind.ReadOnly) : Plainly(() => provider.SetValue(text)),
        Control editor when RoleMap.RoleOf(editor) == Roles.TextBox => editor.Get("IsReadOnly") is true
            ? Refuse(ObstacleKind.ReadOnly)
            : Plainly(() =>
            {
                editor.Call("set_Text", text);
                editor.Call("set_CaretOffset", text.Length);
            }),
        _ => Refuse(ObstacleKind.NoValue),
    };

    public static void MoveCaretToEnd(TextBox box)
    {
        // A mask's text is always full length, and ends at its first free place.
        var end = (box as MaskedTextBox)?.MaskProvider?.FindUnassignedEditPositionFrom(0, direction: true) is >= 0 and var free ? free : box.Text?.Length ?? 0;
        foreach (var property in new[] { TextBox.CaretIndexProperty, TextBox.SelectionStartProperty, TextBox.SelectionEndProperty }) box.SetCurrentValue(property, end);
    }

    private static ValueWrite Within(string? limit, Visual element, object value) =>
        Set(element, value) with { Obstacle = limit is null ? null : new() { Kind = ObstacleKind.BadValue, Expected = limit } };

    private static ValueWrite Set(Visual element, object? value, AvaloniaProperty? property = null) => new(() =>
    {
        property ??= AvaloniaProperties.InputProperty(element)!;
        element.SetCurrentValue(property, value);
        if (element is TextBox box) MoveCaretToEnd(box);
        if (BindingOperations.GetBindingExpressionBase(element, property) is not { } binding
            || (binding.Get("UpdateSourceTrigger") is not UpdateSourceTrigger.LostFocus && binding.Get("Delay") is not TimeSpan { Ticks: > 0 }))
        {
            return false;
        }
        binding.UpdateSource();
        return true;
    });

    private static ValueWrite Plainly(Action set) => new(() =>
    {
        set();
        return false;
    });

    private static ValueWrite RefuseNumber(IFormattable minimum, IFormattable maximum) =>
        Refuse(ObstacleKind.BadValue, $"a number from {minimum.ToString(null, Invariant)} to {maximum.ToString(null, Invariant)}");

    private static ValueWrite Refuse(ObstacleKind kind, string? expected = null) => new(null, new() { Kind = kind, Expected = expected });
}
