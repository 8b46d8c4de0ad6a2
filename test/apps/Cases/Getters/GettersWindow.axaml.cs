using Avalonia.Controls;
using Avalonia.Markup.Xaml;

namespace Cases.Getters;

public partial class GettersWindow : Window
{
    public GettersWindow()
    {
        AvaloniaXamlLoader.Load(this);
        DataContext = new GettersViewModel();
    }
}
