using Avalonia.Markup.Xaml;

namespace Cases.Contract;

public sealed partial class RowsPage : ContractPage
{
    public RowsPage() => AvaloniaXamlLoader.Load(this);
}
