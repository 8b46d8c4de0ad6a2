using CommunityToolkit.Mvvm.ComponentModel;
using CommunityToolkit.Mvvm.Input;

namespace Faults.Member;

public sealed record Address(string Street);

public sealed record Line(string Product);

public partial class MemberViewModel : PageViewModel
{
    public int Discount = 15; // fix: PublicField

    private string _courier = "Post"; // fix: PrivateField

    [ObservableProperty]
    private string _status = "Draft";

    public string CustomerName { get; } = "Ada";

    public Address Address { get; } = new("Mill Lane");

    public Address? Billing { get; set; }

    public IReadOnlyList<Line> Lines { get; } = [new("Lamp")];

    public Dictionary<string, string> Labels { get; } = new() { ["total"] = "Total" };

    // Avalonia's reflection bindings read a private property, unless a base class declares it.
    private string Remark { get; set; } = "Fragile";

    [RelayCommand]
    private async Task SaveAsync()
    {
        await Task.Yield();
        Status = $"Saved for {_courier}";
    }
}
