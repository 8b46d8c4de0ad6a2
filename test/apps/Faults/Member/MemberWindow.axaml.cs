using Avalonia.Controls;
using Avalonia.Markup.Xaml;

namespace Faults.Member;

public partial class MemberWindow : Window
{
    public MemberWindow()
    {
        DataContext = new MemberViewModel();
        AvaloniaXamlLoader.Load(this);
    }
}
