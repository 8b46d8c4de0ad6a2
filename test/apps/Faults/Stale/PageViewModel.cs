using CommunityToolkit.Mvvm.ComponentModel;

namespace Faults.Stale;

public abstract class PageViewModel : ObservableObject
{
    public bool IsBusy { get; protected set; } = true; // fix: InheritedNegated
}
