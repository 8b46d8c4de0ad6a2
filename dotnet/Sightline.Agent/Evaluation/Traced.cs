namespace Sightline.Agent.Evaluation;

/// <summary>A value on the interpreter's stack, and where it came from.</summary>
internal sealed record Traced(object? Value, bool Known = true)
{
    public static readonly Traced Unknown = new(null, Known: false);

    /// <summary>As the source would spell it; empty for `this`, and null for a computed value.</summary>
    public string? Path { get; init; }

    /// <summary>The read that produced it.</summary>
    public LoggedRead? Origin { get; init; }

    public bool Secret { get; init; }

    /// <summary>Set when this stands for an address.</summary>
    public Action<Traced>? Store { get; init; }

    /// <summary>The type of the exception that took the place of a value.</summary>
    public string? Threw { get; init; }

    public static Traced Thrown(string type) => Unknown with { Threw = type };
}

/// <summary>Whether the app's own run of the code gets to the place being interpreted.</summary>
internal enum Reach
{
    Certain,

    /// <summary>It depends on something that could not be worked out.</summary>
    Possible,
    Skipped,
}
