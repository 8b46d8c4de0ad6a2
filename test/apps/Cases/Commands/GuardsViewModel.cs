using System.Collections.ObjectModel;
using CommunityToolkit.Mvvm.ComponentModel;
using CommunityToolkit.Mvvm.Input;

namespace Cases.Commands;

/// <summary>Guards that differ in what they read.</summary>
public partial class GuardsViewModel : ObservableObject
{
    private int _stock = 2;
    private int _getterCalls;
    private int _refreshes;

    [ObservableProperty]
    private string _callReport = "Not refreshed";

    public Order Order { get; } = new();

    public string CustomerName
    {
        get => Order.Customer.Name;
        set
        {
            Order.Customer.Name = value;
            ShipCommand.NotifyCanExecuteChanged();
        }
    }

    public int Balance { get; set; } = 30;

    public int Cost { get; set; } = 45;

    public bool IsAffordable => Balance >= Cost;

    public int Quantity { get; set; } = 5;

    public bool IsConnected { get; set; }

    public bool IsServerIdle
    {
        get
        {
            _getterCalls++;
            return true;
        }
    }

    public ObservableCollection<Chore> Chores { get; } = [new(true), new(false)];

    [RelayCommand(CanExecute = nameof(CanShip))]
    private void Ship() => CustomerName = "";

    private bool CanShip() => Order.Customer.Name != "";

    [RelayCommand(CanExecute = nameof(CanPay))]
    private void Pay() => Balance -= Cost;

    private bool CanPay() => IsAffordable;

    [RelayCommand(CanExecute = nameof(CanReserve))]
    private void Reserve() => _stock -= Quantity;

    private bool CanReserve() => HasStock();

    private bool HasStock() => _stock >= Quantity;

    [RelayCommand(CanExecute = nameof(CanRedeem))]
    private void Redeem() => Order.Coupon = null;

    private bool CanRedeem() => Order.Coupon?.Percent > 0;

    [RelayCommand(CanExecute = nameof(CanMerge))]
    private void Merge() => Chores.RemoveAt(0);

    private bool CanMerge() => Chores.Count > 2;

    [RelayCommand(CanExecute = nameof(CanArchive))]
    private void Archive() => Chores.Clear();

    private bool CanArchive() => Chores.Count > 0 && Chores.All(chore => chore.IsDone);

    [RelayCommand(CanExecute = nameof(CanSync))]
    private void Sync() => IsConnected = false;

    private bool CanSync() => IsConnected && IsServerIdle;

    [RelayCommand]
    private void Refresh() => CallReport = $"Getter calls: {_getterCalls}, refreshes: {++_refreshes}";
}
