using System.Globalization;

namespace Sightline.Agent.Trying;

/// <summary>
/// How XAML writes the values of one type. Only listed types have one: a type's own converter could run any code, or
/// open a file.
/// </summary>
/// <param name="Takes">Completes "it takes".</param>
/// <param name="Parse">Throws on text that is not such a value.</param>
public sealed record Notation(string Takes, Func<string, object?> Parse)
{
    private const int MaxNamesListed = 30;

    private static CultureInfo Invariant => CultureInfo.InvariantCulture;

    public static Notation Switch { get; } = new("true or false", text => bool.Parse(text));

    public bool TakesNull { get; init; }

    /// <summary>Gives a resource as a value of this type, or null if it is not one.</summary>
    public Func<object, object?> FromResource { get; init; } = _ => null;

    /// <summary>For the base library's types; null for any other.</summary>
    /// <param name="unset">The property's default. Only where that is NaN or infinite do such numbers mean something.</param>
    public static Notation? Of(Type type, object? unset) => type switch
    {
        { IsEnum: true } => OfEnum(type),
        _ when type == typeof(string) || type == typeof(object) => new("text", text => text),
        _ when type == typeof(bool) => Switch,
        _ when type == typeof(char) => new("one character", text => char.Parse(text)),
        _ when type == typeof(double) || type == typeof(float) => OfReal(type, Convert.ToDouble(unset, Invariant)),
        _ when type == typeof(decimal) => new("a number such as 1.5", text => decimal.Parse(text, NumberStyles.Float, Invariant)),
        _ when Type.GetTypeCode(type) is >= TypeCode.SByte and <= TypeCode.UInt64 => new("a whole number", text => Convert.ChangeType(text, type, Invariant)),
        _ when type == typeof(TimeSpan) => new("a time such as 0:00:01.5", text => TimeSpan.Parse(text, Invariant)),
        _ when type == typeof(DateTime) => new("a date such as 2030-12-31", text => DateTime.Parse(text, Invariant)),
        _ when type == typeof(DateTimeOffset) => new("a date such as 2030-12-31", text => DateTimeOffset.Parse(text, Invariant)),
        _ => null,
    };

    private static Notation OfReal(Type type, double unset) => new(
        $"a number such as 1.5{(double.IsNaN(unset) ? ", or Auto" : double.IsFinite(unset) ? "" : $", or {unset.ToString(Invariant)}")}",
        text =>
        {
            var number = text.Trim().Equals("Auto", StringComparison.OrdinalIgnoreCase) ? double.NaN : double.Parse(text, NumberStyles.Float, Invariant);
            return double.IsFinite(number) || number.Equals(unset) ? Convert.ChangeType(number, type, Invariant) : throw new FormatException();
        });

    private static Notation OfEnum(Type type)
    {
        var names = Enum.GetNames(type);
        var listed = string.Join(", ", names.Take(MaxNamesListed)) + (names.Length > MaxNamesListed ? $" and {names.Length - MaxNamesListed} more" : "");
        var isFlags = type.IsDefined(typeof(FlagsAttribute), inherit: false);
        return new(isFlags ? $"any of {listed}, joined by commas" : $"one of {listed}", text =>
        {
            var value = Enum.Parse(type, text, ignoreCase: true);
            // Parse takes any number, and joins names even where they are not flags. Only a value with a name prints as one.
            var isNamed = value.ToString() is [not ('-' or (>= '0' and <= '9')), ..];
            return isNamed && (isFlags || !text.Contains(',')) ? value : throw new FormatException();
        });
    }
}
