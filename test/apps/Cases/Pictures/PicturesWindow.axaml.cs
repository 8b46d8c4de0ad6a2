using System.Runtime.InteropServices;
using Avalonia;
using Avalonia.Controls;
using Avalonia.Controls.Primitives;
using Avalonia.Interactivity;
using Avalonia.Markup.Xaml;
using Avalonia.Media.Imaging;
using Avalonia.Platform;
using CommunityToolkit.Mvvm.ComponentModel;

namespace Cases.Pictures;

public sealed partial class PicturesViewModel : ObservableObject
{
    [ObservableProperty]
    private string _pin = "";
}

public sealed partial class PicturesWindow : Window
{
    public PicturesWindow()
    {
        AvaloniaXamlLoader.Load(this);
        var model = new PicturesViewModel();
        DataContext = model;
        model.PropertyChanged += (_, _) =>
        {
            this.GetControl<TextBlock>("Quote").Text = $"Now {model.Pin}";
            this.GetControl<TextBlock>("Choice").Text = $"Use {model.Pin}";
            // A combo box measures its item when it is selected.
            this.GetControl<ComboBox>("Choices").SelectedIndex = -1;
            this.GetControl<ComboBox>("Choices").SelectedIndex = 0;
            this.GetControl<ListBoxItem>("History").Content = $"Was {model.Pin}";
            DataValidationErrors.SetErrors(this.GetControl<TextBox>("PinBox"), [$"{model.Pin.Length} is too few"]);
            DataValidationErrors.SetErrors(this.GetControl<TextBox>("Checked"), [$"Not {model.Pin.ToUpperInvariant()}"]);
        };
    }

    private void OnOpenSecrets(object? sender, RoutedEventArgs e)
    {
        var open = this.GetControl<Popup>("SecretPopup").IsOpen ^= true;
        ToolTip.SetIsOpen(this.GetControl<TextBox>("Tipped"), open);
    }

    private void OnOpenPopup(object? sender, RoutedEventArgs e) => this.GetControl<Popup>("Swatch").IsOpen ^= true;

    /// <summary>A modal that is too wide for a picture, and too random to compress.</summary>
    private void OnOpenNoise(object? sender, RoutedEventArgs e)
    {
        var size = new PixelSize(2100, 700);
        var noise = new WriteableBitmap(size, new(96, 96), PixelFormat.Bgra8888, AlphaFormat.Premul);
        var bytes = new byte[size.Width * size.Height * 4];
        new Random(1).NextBytes(bytes);
        for (var alpha = 3; alpha < bytes.Length; alpha += 4) bytes[alpha] = 255;
        using (var pixels = noise.Lock()) Marshal.Copy(bytes, 0, pixels.Address, bytes.Length);
        _ = new Window { Title = "Noise", Width = size.Width, Height = size.Height, Content = new Image { Source = noise } }.ShowDialog(this);
    }
}
