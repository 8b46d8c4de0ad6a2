using Avalonia.Controls;
using Avalonia.Markup.Xaml;

namespace Faults.Command;

public partial class CommandWindow : Window
{
    public CommandWindow()
    {
        var model = new CommandViewModel();
        DataContext = model;
        AvaloniaXamlLoader.Load(this);
        Opened += (_, _) => model.Load();
    }
}
