using CommunityToolkit.Mvvm.ComponentModel;

namespace Faults.Leak;

public sealed class LeakViewModel : ObservableObject
{
    public PriceService Prices { get; } = new();
}

public sealed class PriceService
{
    public event EventHandler? Updated;

    public void Update() => Updated?.Invoke(this, EventArgs.Empty);
}

public static class Themes
{
    public static event Action? Changed;

    public static int Initializers { get; set; }

    public static void Change() => Changed?.Invoke();
}

/// <summary>The app never touches it, so its initializer must never run.</summary>
public static class Untouched
{
    public static readonly object Value;

    static Untouched() => Value = ++Themes.Initializers;
}
