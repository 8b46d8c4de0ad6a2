using Avalonia.Data.Converters;

namespace Faults.Stale;

public static class Converters
{
    public static IValueConverter Progress { get; } = new FuncValueConverter<bool, string>(sent => sent ? "Sent" : "Waiting");
}
