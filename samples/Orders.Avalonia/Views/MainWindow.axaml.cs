using Avalonia.Controls;
using Avalonia.Interactivity;
using Avalonia.Markup.Xaml;
using Orders.Models;

namespace Orders.Views;

public partial class MainWindow : Window
{
    public MainWindow() => AvaloniaXamlLoader.Load(this);

    public Task<bool> ConfirmDelete(OrderLine line) =>
        new ConfirmDeleteDialog { DataContext = line }.ShowDialog<bool>(this);

    private void OnExit(object? sender, RoutedEventArgs e) => Close();
}
