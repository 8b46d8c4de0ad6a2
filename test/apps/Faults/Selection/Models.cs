namespace Faults.Selection;

public sealed class Country(int id, string name)
{
    public int Id { get; } = id;

    public string Name { get; } = name;

    public static List<Country> LoadAll() => [new(1, "Norway"), new(2, "Chile")];
}

public sealed record Currency(string Code);

public sealed class Parcel
{
    public IReadOnlyList<string> Carriers { get; } = ["Post", "Courier"];

    public string? Carrier { get; set; } = "post"; // fix: CaseInRow
}
