using Avalonia;
using Avalonia.Controls.ApplicationLifetimes;
using Avalonia.Markup.Xaml;
using Orders.Models;
using Orders.ViewModels;
using Orders.Views;

namespace Orders;

public partial class App : Application
{
    public override void Initialize() => AvaloniaXamlLoader.Load(this);

    public override void OnFrameworkInitializationCompleted()
    {
        if (ApplicationLifetime is IClassicDesktopStyleApplicationLifetime desktop)
        {
            var window = new MainWindow();
            var order = new OrderViewModel(Catalog.SampleLines(100_000), window.ConfirmDelete);
            window.DataContext = order;
            window.Opened += (_, _) => order.Recalculate();
            desktop.MainWindow = window;
        }

        base.OnFrameworkInitializationCompleted();
    }
}
