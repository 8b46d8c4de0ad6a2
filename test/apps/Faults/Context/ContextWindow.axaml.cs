using Avalonia.Controls;
using Avalonia.Markup.Xaml;

namespace Faults.Context;

public partial class ContextWindow : Window
{
    public ContextWindow()
    {
        var model = new ContextViewModel();
        AvaloniaXamlLoader.Load(this);
        this.GetControl<Panel>("Page").DataContext = model;
        Opened += (_, _) => model.Load();
    }
}
