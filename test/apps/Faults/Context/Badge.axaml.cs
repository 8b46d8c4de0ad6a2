using Avalonia;
using Avalonia.Controls;
using Avalonia.Markup.Xaml;

namespace Faults.Context;

public partial class Badge : UserControl
{
    public static readonly StyledProperty<string?> CaptionProperty = AvaloniaProperty.Register<Badge, string?>(nameof(Caption));

    public Badge()
    {
        AvaloniaXamlLoader.Load(this);
        DataContext = this; // fix: SelfContext
    }

    public string? Caption
    {
        get => GetValue(CaptionProperty);
        set => SetValue(CaptionProperty, value);
    }
}
