using Avalonia.Controls;
using Avalonia.Markup.Xaml;

namespace Faults.Leak;

public partial class ThemedWindow : Window
{
    public ThemedWindow()
    {
        AvaloniaXamlLoader.Load(this);
        Themes.Changed += OnThemeChanged; // fix: Static
    }

    private void OnThemeChanged() => Title = "Changed";
}
