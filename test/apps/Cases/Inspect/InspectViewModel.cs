using Avalonia.Data.Converters;
using Cases.Secrets;
using CommunityToolkit.Mvvm.ComponentModel;
using CommunityToolkit.Mvvm.Input;

namespace Cases.Inspect;

public sealed record Tag(string Label);

/// <summary>A deferred resource that tells whether anything has built it.</summary>
public sealed class Costly
{
    public Costly() => Builds++;

    public static int Builds { get; private set; }
}

public static class Converters
{
    public static readonly IValueConverter Upper = new FuncValueConverter<string, string?>(text => text?.ToUpperInvariant());

    public static readonly IValueConverter Lower = new FuncValueConverter<string, string?>(text => text?.ToLowerInvariant());
}

public partial class InspectViewModel : ObservableObject
{
    private int _sent;

    [ObservableProperty]
    private string _name = "Ada";

    public string Initial => Name.Substring(0, 1);

    public string Stamp => $"{_sent:D3} sent";

    public string Unbound => $"{_sent:D3} unbound";

    public double Indent { get; } = 30;

    public InspectViewModel? Partner { get; set; }

    public List<Tag> Tags { get; } = [new("red"), new("green"), new("blue")];

    public string ApiKey { get; } = Planted.ApiKey;

    [RelayCommand(CanExecute = nameof(CanSend))]
    private async Task SendAsync()
    {
        await Task.Yield();
        Record();
    }

    public void Reset() => Partner = null;

    private bool CanSend() => Name != "";

    private void Record() => _sent++;
}
