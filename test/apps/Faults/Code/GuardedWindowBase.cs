using Avalonia.Controls;
using Avalonia.LogicalTree;

namespace Faults.Code;

public abstract class GuardedWindowBase : Window
{
    protected override void OnOpened(EventArgs e)
    {
        base.OnOpened(e);
        foreach (var control in this.GetLogicalDescendants().OfType<Control>().Where(each => each.Classes.Contains("admin")))
        {
            control.IsEnabled = false; // fix: InBaseClass
        }
    }
}
