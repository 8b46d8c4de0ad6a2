using Avalonia;
using Avalonia.Controls;

namespace Faults.Code;

public sealed class Access : AvaloniaObject
{
    public static readonly AttachedProperty<string?> RoleProperty = AvaloniaProperty.RegisterAttached<Access, Control, string?>("Role");

    static Access() => RoleProperty.Changed.AddClassHandler<Control>((control, _) => Apply(control));

    public static string? GetRole(Control control) => control.GetValue(RoleProperty);

    public static void SetRole(Control control, string? role) => control.SetValue(RoleProperty, role);

    private static void Apply(Control control)
    {
        control.SetCurrentValue(Control.IsEnabledProperty, GetRole(control) == "manager"); // fix: ByAttachedProperty
    }
}
