using CommunityToolkit.Mvvm.ComponentModel;
using CommunityToolkit.Mvvm.Input;

namespace Cases.Trying;

public partial class TryingViewModel : ObservableObject
{
    [ObservableProperty]
    [NotifyPropertyChangedFor(nameof(Summary))]
    private string _customer = "Ada";

    [ObservableProperty]
    [NotifyPropertyChangedFor(nameof(Summary))]
    private double _volume = 50;

    [ObservableProperty]
    [NotifyPropertyChangedFor(nameof(Summary))]
    private int _size;

    [ObservableProperty]
    private decimal? _amount = 5;

    [ObservableProperty]
    private int _amountWrites;

    public string Pin { get; set; } = Secrets.Planted.Pin;

    public string Summary => $"{Customer}/{Volume}/{Size}";

    public List<string> Rows { get; } = [.. Enumerable.Range(1, 500).Select(number => $"Row {number}")];

    partial void OnAmountChanged(decimal? value) => AmountWrites++;

    [RelayCommand]
    private void Rename() => Customer = "Grace";
}
