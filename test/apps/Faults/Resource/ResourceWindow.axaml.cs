using Avalonia.Controls;
using Avalonia.Markup.Xaml;
using Avalonia.Media;

namespace Faults.Resource;

public partial class ResourceWindow : Window
{
    public ResourceWindow()
    {
        AvaloniaXamlLoader.Load(this);
        Opened += (_, _) => Resources["UserBrush"] = Brushes.Plum;
    }
}
