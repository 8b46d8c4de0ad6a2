using Avalonia.Controls;
using Avalonia.Interactivity;
using Avalonia.Markup.Xaml;

namespace Cases.Inspect;

public partial class InspectWindow : Window
{
    public InspectWindow()
    {
        AvaloniaXamlLoader.Load(this);
        DataContext = new InspectViewModel();
    }

    private void OnQuiet(object? sender, RoutedEventArgs e) => ShowBuilds();

    private void ShowBuilds() => Title = $"Built {Costly.Builds}";
}
