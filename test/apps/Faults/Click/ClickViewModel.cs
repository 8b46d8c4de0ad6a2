using Avalonia.Data.Converters;
using CommunityToolkit.Mvvm.ComponentModel;

namespace Faults.Click;

public partial class ClickViewModel : ObservableObject
{
    [ObservableProperty]
    private bool _isBusy;

    public static IValueConverter ToOpacity { get; } = new FuncValueConverter<bool, double>(busy => busy ? 0.5 : 0);

    public IReadOnlyList<string> Files { get; } = ["report.pdf"];
}
