using CommunityToolkit.Mvvm.ComponentModel;
using CommunityToolkit.Mvvm.Input;

namespace Cases.Getters;

public enum Stage { Draft, Sent, Paid }

public sealed record Door(bool IsOpen);

/// <summary>Its first delegate is not its body.</summary>
public sealed class CallbackCommand(Action<Exception> onError, Action body) : System.Windows.Input.ICommand
{
    public event EventHandler? CanExecuteChanged { add { } remove { } }

    public bool CanExecute(object? parameter) => true;

    public void Execute(object? parameter)
    {
        try
        {
            body();
        }
        catch (IOException error)
        {
            onError(error);
        }
    }
}

/// <summary>Getters that count their calls, throw and hang, and guards written in the less usual corners of C#.</summary>
public partial class GettersViewModel : ObservableObject
{
    private readonly Dictionary<string, int> _stock = new() { ["ink"] = 2 };
    private readonly List<int> _scores = [3, 9, 4];
    private readonly Dictionary<string, Door> _doors = new() { ["front"] = new(true), ["back"] = new(false) };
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

    public RelayCommand Twice => Guarded(() => IsHigh(_scores[1]) && IsHigh(_scores[0]));
    public RelayCommand Indexing => Guarded(() => _doors["front"].IsOpen && _doors["back"].IsOpen);
    public RelayCommand Locking => Guarded(IsOpenUnderLock);
    public CallbackCommand WithCallbacks => new(OnError, Count);
    public Door? NoDoor => null;
    public RelayCommand? NoCommand => null;

    /// <summary>A worker takes the lock and keeps it.</summary>
    [RelayCommand]
    private void Hold()
    {
        using var held = new ManualResetEventSlim();
        new Thread(() =>
        {
            Monitor.Enter(_scores);
            held.Set();
            Thread.Sleep(Timeout.Infinite);
        }) { IsBackground = true }.Start();
        held.Wait();
    }

    [RelayCommand]
    private void Page(int number) => Report = $"Page {number}";

    [RelayCommand]
    private void Arm() => (_armed, _enumerations) = (true, 0);

    [RelayCommand]
    private void Count() => Report = $"stray {_strayCalls}, enumerations {_enumerations}";

    private static bool IsHigh(int score) => score > 5;

    private void OnError(Exception error) => Report = error.Message;

    private bool IsOpenUnderLock()
    {
        lock (_scores) return IsOpen;
    }

    private static RelayCommand Guarded(Func<bool> guard) => new(() => { }, guard);

    private IEnumerable<int> Produce()
    {
        _enumerations++;
        yield break;
    }
}
