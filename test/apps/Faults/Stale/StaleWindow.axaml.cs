using Avalonia.Controls;
using Avalonia.Markup.Xaml;

namespace Faults.Stale;

public partial class StaleWindow : Window
{
    public StaleWindow()
    {
        var model = new StaleViewModel();
        DataContext = model;
        AvaloniaXamlLoader.Load(this);
        Opened += (_, _) => model.Load();
    }
}
