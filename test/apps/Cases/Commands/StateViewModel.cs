using CommunityToolkit.Mvvm.ComponentModel;

namespace Cases.Commands;

/// <summary>Values that controls bind to with no command between.</summary>
public partial class StateViewModel : ObservableObject
{
    [ObservableProperty]
    private bool _isReady;

    [ObservableProperty]
    [NotifyPropertyChangedFor(nameof(CanInvite))]
    private string _email = "";

    public bool CanInvite => IsOnline && Email.Contains('@');

    public bool IsOnline { get; set; } = true;

    public bool IsBusy { get; set; } = true;

    public int Credits { get; set; }

    public bool IsEditable { get; set; }

    public bool ShowAdvanced { get; set; }

    public decimal Price { get; set; } = 41.5m;
}
