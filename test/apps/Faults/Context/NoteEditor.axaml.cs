using Avalonia.Controls;
using Avalonia.Markup.Xaml;

namespace Faults.Context;

public partial class NoteEditor : UserControl
{
    public NoteEditor() => AvaloniaXamlLoader.Load(this);
}
