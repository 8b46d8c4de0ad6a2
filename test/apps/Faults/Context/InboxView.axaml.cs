using Avalonia.Controls;
using Avalonia.Markup.Xaml;

namespace Faults.Context;

public partial class InboxView : UserControl
{
    public InboxView() => AvaloniaXamlLoader.Load(this);
}
