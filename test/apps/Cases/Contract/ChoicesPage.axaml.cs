using Avalonia.Markup.Xaml;

namespace Cases.Contract;

public sealed partial class ChoicesPage : ContractPage
{
    public ChoicesPage() => AvaloniaXamlLoader.Load(this);
}
