using CommunityToolkit.Mvvm.ComponentModel;
using CommunityToolkit.Mvvm.Input;

namespace Cases.Getters;

public enum Stage { Draft, Sent, Paid }

/// <summary>Getters that count their calls, throw and hang, and guards written in the less usual corners of C#.</summary>
public partial class GettersViewModel : ObservableObject
{
    private readonly Dictionary<string, int> _stock = new() { ["ink"] = 2 };
    private readonly List<int> _scores = [3, 9, 4];
    private bool _armed;
    private int _strayCalls;
    private int _enumerations;

    [ObservableProperty]
    private string _report = "";

    public bool IsOpen { get; set; }
    public Stage Stage { get; set; } = Stage.Sent;
    public decimal? Discount { get; set; } = 2.5m;
    public DateTime Due { get; set; } = new(2020, 1, 2);
    public string First { get; set; } = "Ada";
    public string Greeting => $"Hello {First}, {Stage}";
    public string Broken => _armed ? throw new InvalidOperationException("No longer") : "";
    public int Stray => ++_strayCalls;

    public bool Hangs
    {
        get
        {
            if (_armed) Thread.Sleep(Timeout.Infinite);
            return false;
        }
    }

    public bool Spins
    {
        get
        {
            while (_armed) { }
            return false;
        }
    }

    public IEnumerable<int> Lazy => Produce();

    public int Best
    {
        get
        {
            var best = 0;
            foreach (var score in _scores) best = Math.Max(best, score);
            return best;
        }
    }

    public bool InStock => _stock.TryGetValue("ink", out var amount) && amount * 2 > 5;

    public bool IsFinal => Stage switch { Stage.Paid => true, Stage.Sent => Discount is > 10, _ => false };

    public RelayCommand Skipping => Guarded(() => IsOpen && Stray > 0 && Hangs);
    public RelayCommand Hanging => Guarded(() => Hangs);
    public RelayCommand Spinning => Guarded(() => Spins);
    public RelayCommand Throwing => Guarded(() => Broken != "");
    public RelayCommand Enumerating => Guarded(() => Lazy.Any());
    public RelayCommand Corners => Guarded(() => Best > 10 || InStock || IsFinal || Due.Year > 2021 || Greeting == "");

    [RelayCommand]
    private void Arm() => (_armed, _enumerations) = (true, 0);

    [RelayCommand]
    private void Count() => Report = $"stray {_strayCalls}, enumerations {_enumerations}";

    private static RelayCommand Guarded(Func<bool> guard) => new(() => { }, guard);

    private IEnumerable<int> Produce()
    {
        _enumerations++;
        yield break;
    }
}
