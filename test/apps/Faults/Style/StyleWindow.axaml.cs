using Avalonia.Controls;
using Avalonia.Markup.Xaml;

namespace Faults.Style;

public partial class StyleWindow : Window
{
    public StyleWindow()
    {
        DataContext = new StyleViewModel();
        AvaloniaXamlLoader.Load(this);
    }
}
