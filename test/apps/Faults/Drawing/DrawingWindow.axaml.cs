using Avalonia.Controls;
using Avalonia.Markup.Xaml;

namespace Faults.Drawing;

public partial class DrawingWindow : Window
{
    public DrawingWindow()
    {
        DataContext = new DrawingViewModel();
        AvaloniaXamlLoader.Load(this);
    }
}
