using Avalonia.Metadata;
using CommunityToolkit.Mvvm.ComponentModel;

namespace Cases.Commands;

/// <summary>Avalonia binds these methods as commands, and finds each guard by its name.</summary>
public partial class MethodsViewModel : ObservableObject
{
    [ObservableProperty]
    private string _printer = "";

    public void Print()
    {
        Printer = "";
    }

    [DependsOn(nameof(Printer))]
    public bool CanPrint(object? parameter) => Printer != "";

    public void Preview()
    {
        Printer = Printer.Trim();
    }

    [DependsOn(nameof(Printer))]
    public bool CanPreview(object? parameter) => Printer.Length > 1;
}
