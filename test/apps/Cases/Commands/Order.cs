namespace Cases.Commands;

public sealed class Order
{
    public Customer Customer { get; } = new();

    public Coupon? Coupon { get; set; }
}

public sealed class Customer
{
    public string Name { get; set; } = "";
}

public sealed record Coupon(int Percent);

public sealed record Chore(bool IsDone);
