using System.ComponentModel;
using CommunityToolkit.Mvvm.ComponentModel;

namespace Faults.Stale;

public sealed class Weather
{
    public string Station { get; } = "Harbour";

    public string Outlook { get; set; } = "Unknown"; // fix: PlainClass
}

public sealed class Download // fix: UndeclaredInterface
{
    private string _stage = "Queued";

    public event PropertyChangedEventHandler? PropertyChanged;

    public string Stage
    {
        get => _stage;
        set
        {
            _stage = value;
            PropertyChanged?.Invoke(this, new PropertyChangedEventArgs(nameof(Stage)));
        }
    }
}

public partial class Person : ObservableObject
{
    [ObservableProperty]
    private string _name = "";
}

public sealed class Parcel
{
    public bool IsSent { get; set; } // fix: ConvertedInRow
}
