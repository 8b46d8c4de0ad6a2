using Avalonia.Controls;
using Avalonia.Markup.Xaml;

namespace Faults.Selection;

public partial class SelectionWindow : Window
{
    public SelectionWindow()
    {
        var model = new SelectionViewModel();
        DataContext = model;
        AvaloniaXamlLoader.Load(this);
        Opened += (_, _) => model.Load();
    }
}
