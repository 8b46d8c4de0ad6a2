using System.Collections.ObjectModel;
using System.ComponentModel;
using CommunityToolkit.Mvvm.ComponentModel;
using CommunityToolkit.Mvvm.Input;

namespace Cases.Contract;

public sealed record Part(int Number, string Name, decimal Price)
{
    public string Note { get; set; } = "none";
    public bool Kept { get; set; }
    public bool IsRare => Number == 120;

    public override string ToString() => Name;
}

public sealed record Branch(string Name, params Branch[] Children)
{
    public override string ToString() => Name;
}

public sealed partial class ContractViewModel : ObservableObject
{
    [ObservableProperty] private string _heard = "nothing";
    [ObservableProperty] private string _first = "";
    [ObservableProperty] private string _last = "";
    [ObservableProperty] private string _street = "";
    [ObservableProperty] private string _city = "";
    [ObservableProperty] private string _remark = "";
    [ObservableProperty] private string _later = "";
    [ObservableProperty] private string _password = "";
    [ObservableProperty] private string _phone = "";
    [ObservableProperty] private string _fruit = "";
    [ObservableProperty] private string _size = "Small";
    [ObservableProperty] private bool _wrap;
    [ObservableProperty] private bool? _agreed = false;
    [ObservableProperty] private bool _switched;
    [ObservableProperty] private bool _large;
    [ObservableProperty] private double _volume;
    [ObservableProperty] private decimal? _copies = 1;
    [ObservableProperty] private DateTimeOffset? _born;
    [ObservableProperty] private DateTime? _due;
    [ObservableProperty] private DateTime? _day;
    [ObservableProperty] private TimeSpan? _alarm;
    [ObservableProperty] private Part? _picked;
    [ObservableProperty] private Part? _gridPicked;
    [ObservableProperty] private Part? _comboPicked;
    [ObservableProperty] private Branch? _branch;

    private int _clamped = 10;

    public int Clamped
    {
        get => _clamped;
        set => SetProperty(ref _clamped, Math.Min(value, 10));
    }

    public string[] Sizes { get; } = ["Small", "Medium", "Large"];
    public int[] Points { get; } = [8, 10, 12];
    public string[] Fruits { get; } = ["Apple", "Apricot", "Pear"];
    public List<Part> Parts { get; } = [.. Enumerable.Range(1, 100_000).Select(number => new Part(number, $"Part {number}", number / 4m))];
    public List<Part> FewParts => Parts.GetRange(0, 200);
    public List<object> Mixed => [.. Parts.Take(20_000).Select(part => part.Number % 500 == 0 ? new Branch($"Group {part.Number}") : (object)part)];
    public List<Part> GridParts => Parts.GetRange(0, 5_000);
    public ObservableCollection<string> Cards { get; } = ["Ace", "King", "Queen"];
    public ObservableCollection<string> Churn { get; } = [];
    public Branch[] Tree { get; } = [new("Plants", new Branch("Trees", new Branch("Oak"), new Branch("Elm")), new Branch("Moss")), new("Stones")];

    /// <summary>Set from a view model's setter, so it proves that a value went further than its control.</summary>
    protected override void OnPropertyChanged(PropertyChangedEventArgs change)
    {
        base.OnPropertyChanged(change);
        if (change.PropertyName is nameof(Heard) or nameof(Password)) return;
        var value = GetType().GetProperty(change.PropertyName!)!.GetValue(this);
        Heard = value is DateTime or DateTimeOffset ? $"{change.PropertyName}={value:yyyy-MM-dd}" : $"{change.PropertyName}={value}";
    }

    [RelayCommand]
    private void Say(string words) => Heard = words;

    [RelayCommand]
    private void Submit() => Heard = $"submitted {First} {Last} {Street} {City} {Remark} {Size}";

    [RelayCommand]
    private void SignIn() => Heard = Password == string.Concat("open ", "sesame 芝麻") ? "signed in" : "wrong password";

    [RelayCommand(CanExecute = nameof(Never))]
    private void Forbidden() => Heard = "forbidden";

    private static bool Never() => false;

    [RelayCommand]
    private async Task SaveAsync()
    {
        await Task.Delay(500);
        Heard = "saved";
    }
}
