using Avalonia.Controls;
using Avalonia.Markup.Xaml;

namespace Cases.Commands;

public partial class ShareBar : UserControl
{
    public ShareBar() => AvaloniaXamlLoader.Load(this);
}
