using Avalonia.Controls;
using Avalonia.Interactivity;
using Avalonia.Markup.Xaml;

namespace Cases.Seeing;

public partial class SeeingWindow : Window
{
    public SeeingWindow()
    {
        DataContext = new SeeingViewModel();
        AvaloniaXamlLoader.Load(this);
    }

    private Controls ChangingControls => this.GetControl<StackPanel>("Changing").Children;

    private static Window WindowWithCloseButton(string title, string buttonName)
    {
        var button = new Button { Name = buttonName, Content = "Close" };
        var window = new Window { Title = title, Width = 240, Height = 120, Content = button };
        button.Click += (_, _) => window.Close();
        return window;
    }

    private void OnOpenContextMenu(object? sender, RoutedEventArgs e)
    {
        var button = this.GetControl<Button>("OpenContextMenu");
        button.ContextMenu!.Open(button);
    }

    private async void OnOpenModal(object? sender, RoutedEventArgs e) =>
        await WindowWithCloseButton("Modal", "CloseModal").ShowDialog(this);

    private void OnOpenSecond(object? sender, RoutedEventArgs e) => WindowWithCloseButton("Second", "CloseSecond").Show();

    private void OnInsertSibling(object? sender, RoutedEventArgs e) =>
        ChangingControls.Insert(0, new Button { Content = "Inserted" });

    private void OnRemoveControl(object? sender, RoutedEventArgs e) =>
        ChangingControls.Remove(this.GetControl<Button>("Removable"));

    private void OnScrollFar(object? sender, RoutedEventArgs e) =>
        this.GetControl<ListBox>("BigList").ScrollIntoView("Row 50000");
}
