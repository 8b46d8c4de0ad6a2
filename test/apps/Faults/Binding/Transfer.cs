using CommunityToolkit.Mvvm.ComponentModel;

namespace Faults.Binding;

public partial class Transfer : ObservableObject
{
    [ObservableProperty]
    private int _percent;
}
