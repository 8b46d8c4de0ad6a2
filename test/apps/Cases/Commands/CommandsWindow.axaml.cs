using Avalonia.Controls;
using Avalonia.Interactivity;
using Avalonia.Markup.Xaml;

namespace Cases.Commands;

public partial class CommandsWindow : Window
{
    public CommandsWindow()
    {
        var model = new CommandsViewModel();
        DataContext = model;
        AvaloniaXamlLoader.Load(this);
        var made = new Button { Name = "MadeInCode", Content = "Duplicate", Command = model.Toolkit.DuplicateCommand };
        this.GetControl<StackPanel>("Places").Children.Add(made);
    }

    private void OnGreet(object? sender, RoutedEventArgs e)
    {
        Report("Greeted");
    }

    private async void OnGreetLater(object? sender, RoutedEventArgs e)
    {
        await Task.Delay(50);
        Report("Greeted later");
    }

    private void Report(string text) => this.GetControl<TextBlock>("HandlerResult").Text = text;
}
