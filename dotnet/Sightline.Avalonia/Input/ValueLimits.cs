using System.Globalization;
using Calendar = Avalonia.Controls.Calendar;

namespace Sightline.ForAvalonia;

/// <summary>Limits that a control puts on a person's input and not on its property. Each gives what the control takes, or null if the value is within them.</summary>
internal static class ValueLimits
{
    public static string? On(TextBox box, string text) => !box.AcceptsReturn && text.AsSpan().ContainsAny('\r', '\n') ? "one line" : null;

    public static string? On(RangeBase range, double number)
    {
        if (range is not Slider { IsSnapToTickEnabled: true } slider || slider.Call("SnapToTick", number) is not double snapped) return null;
        return Math.Abs(snapped - number) < 1e-9 ? null : $"a number on one of its ticks, such as {snapped.ToString(CultureInfo.InvariantCulture)}";
    }

    public static string? On(Visual picker, DateTime date)
    {
        var (first, last, barred) = picker switch
        {
            DatePicker years => (new DateTime(years.MinYear.Year, 1, 1), new DateTime(years.MaxYear.Year, 12, 31), null),
            CalendarDatePicker days => (days.DisplayDateStart, days.DisplayDateEnd, days.BlackoutDates),
            Calendar days => (days.DisplayDateStart, days.DisplayDateEnd, days.BlackoutDates),
            _ => ((DateTime?)null, (DateTime?)null, (CalendarBlackoutDatesCollection?)null),
        };
        return date < first?.Date ? FormattableString.Invariant($"a date from {first:yyyy-MM-dd} on")
            : date > last ? FormattableString.Invariant($"a date up to {last:yyyy-MM-dd}")
            : barred?.Contains(date) == true ? "a date that is not blacked out"
            : null;
    }

    public static string? On(TimePicker picker, TimeSpan time) =>
        time.Minutes % picker.MinuteIncrement == 0 ? null : $"a time in steps of {picker.MinuteIncrement} minutes";
}
