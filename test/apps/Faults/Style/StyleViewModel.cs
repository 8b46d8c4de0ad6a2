namespace Faults.Style;

public sealed record Invoice(string Number, bool IsPaid);

public sealed class StyleViewModel
{
    public bool HasError { get; } = true;

    public IReadOnlyList<Invoice> Invoices { get; } = [new("A-17", false)];
}
