using CommunityToolkit.Mvvm.ComponentModel;

namespace Faults.Selection;

public partial class SelectionViewModel : TripViewModel
{
    [ObservableProperty]
    private Country? _home = new(1, "Norway"); // fix: Copy

    [ObservableProperty]
    private Country? _destination;

    [ObservableProperty]
    private Country? _returnTo;

    [ObservableProperty]
    private List<Country> _markets = Country.LoadAll();

    [ObservableProperty]
    private Country? _market;

    [ObservableProperty]
    private Country? _stopover;

    public SelectionViewModel()
    {
        ReturnTo = Countries[0];
        Market = Markets[1];
    }

    public IReadOnlyList<Country> Countries { get; } = Country.LoadAll();

    public int BillingId { get; set; } = 2;

    public long TaxId { get; set; } = 2; // fix: ValueOfOtherType

    public int ShippingId { get; set; } = 2;

    public string? Size { get; set; } = "Large";

    public IReadOnlyList<Parcel> Parcels { get; } = [new()];

    public IReadOnlyList<Currency> Currencies { get; } = [new("NOK"), new("CLP")];

    public Currency? Currency { get; set; } = new("CLP");

    public void Load()
    {
        Destination = new Country(2, "Chile"); // fix: CopyAssignedLater
        ReturnTo = new Country(2, "Chile"); // fix: CopyReplacesChoice
        Markets = Country.LoadAll(); // fix: Reloaded
    }
}
