using CommunityToolkit.Mvvm.ComponentModel;

namespace Faults.Member;

public abstract class PageViewModel : ObservableObject
{
    public string Heading { get; } = "Order";

    private bool IsLocked { get; set; } = true; // fix: PrivateInBase
}
