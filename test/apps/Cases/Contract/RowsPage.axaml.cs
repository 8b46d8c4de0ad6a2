using Avalonia.Controls;
using Avalonia.Markup.Xaml;

namespace Cases.Contract;

public sealed partial class RowsPage : ContractPage
{
    public RowsPage() => AvaloniaXamlLoader.Load(this);

    private void Edited(object? sender, DataGridCellEditEndedEventArgs edit) => Model.Heard = $"Note={((Part)edit.Row.DataContext!).Note}";
}
