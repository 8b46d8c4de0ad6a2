using Avalonia.Controls;
using Avalonia.Markup.Xaml;

namespace Cases.Contract;

public sealed partial class ContractWindow : Window
{
    public ContractWindow()
    {
        DataContext = new ContractViewModel();
        AvaloniaXamlLoader.Load(this);
    }
}

/// <summary>A tab of the window.</summary>
public abstract class ContractPage : UserControl
{
    protected ContractViewModel Model => (ContractViewModel)DataContext!;

    protected Window Host => (Window)TopLevel.GetTopLevel(this)!;

    protected T Named<T>(string name) where T : Control => this.FindControl<T>(name)!;
}
