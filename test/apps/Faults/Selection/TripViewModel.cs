using CommunityToolkit.Mvvm.ComponentModel;

namespace Faults.Selection;

public abstract class TripViewModel : ObservableObject
{
    public Country? Origin { get; set; } = Country.LoadAll()[0]; // fix: CopyInBase
}
