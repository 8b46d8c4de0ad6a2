using Avalonia.Controls;
using Avalonia.Markup.Xaml;

namespace Faults.Layout;

public partial class LayoutWindow : Window
{
    public LayoutWindow()
    {
        DataContext = new LayoutViewModel();
        AvaloniaXamlLoader.Load(this);
    }
}
