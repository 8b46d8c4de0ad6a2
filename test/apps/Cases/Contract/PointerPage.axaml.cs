using Avalonia.Controls;
using Avalonia.Input;
using Avalonia.Interactivity;
using Avalonia.Markup.Xaml;

namespace Cases.Contract;

public sealed partial class PointerPage : ContractPage
{
    private string _dragged = "";

    public PointerPage()
    {
        AvaloniaXamlLoader.Load(this);
        AddHandler(DragDrop.DropEvent, (_, drop) =>
            Model.Cards.Move(Model.Cards.IndexOf(_dragged), Model.Cards.IndexOf((string)((Control)drop.Source!).DataContext!)));
    }

    private void ToggleVeil(object? sender, RoutedEventArgs click) => Named<Border>("TheVeil").IsVisible ^= true;

    private void Pressed(object? sender, PointerPressedEventArgs press)
    {
        var point = press.GetCurrentPoint((Control)sender!);
        Model.Heard = $"{point.Properties.PointerUpdateKind} x{press.ClickCount} at {point.Position} with {press.KeyModifiers}";
    }

    private void Wheeled(object? sender, PointerWheelEventArgs wheel) => Model.Heard = $"wheel {wheel.Delta.Y} with {wheel.KeyModifiers}";

    private void InsertSibling(object? sender, RoutedEventArgs click) =>
        Named<StackPanel>("Anchors").Children.Insert(1, new Button { Content = "Same", Command = Model.SayCommand, CommandParameter = "sibling" });

    private void BeginDrag(object? sender, PointerPressedEventArgs press)
    {
        _dragged = (string)((Control)sender!).DataContext!;
#if AVALONIA_11
#pragma warning disable CS0618 // Version 11.2 has nothing newer.
        _ = DragDrop.DoDragDrop(press, new DataObject(), DragDropEffects.Move);
#pragma warning restore CS0618
#else
        _ = DragDrop.DoDragDropAsync(press, new DataTransfer(), DragDropEffects.Move);
#endif
    }
}
