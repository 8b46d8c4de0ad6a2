using Avalonia.Controls;
using Avalonia.Markup.Xaml;

namespace Faults.Context;

public partial class CartView : UserControl
{
    public CartView()
    {
        AvaloniaXamlLoader.Load(this);
        DataContext = new CartViewModel(); // fix: SecondInCode
    }
}
