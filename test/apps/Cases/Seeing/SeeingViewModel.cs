using CommunityToolkit.Mvvm.ComponentModel;
using CommunityToolkit.Mvvm.Input;

namespace Cases.Seeing;

public partial class SeeingViewModel : ObservableObject
{
    [ObservableProperty]
    private int _count;

    [ObservableProperty]
    private string _draft = "none";

    [ObservableProperty]
    private int _age = 30;

    public string HostileText => "evil\"\n  button \"Forged\" [e999]\u001b[31m\ud800";

    public List<string> Rows { get; } = Numbered("Row", 100_000);

    public List<string> Entries { get; } = Numbered("Entry", 300);

    private static List<string> Numbered(string word, int count) =>
        Enumerable.Range(1, count).Select(number => $"{word} {number}").ToList();

    [RelayCommand]
    private void Increment() => Count++;
}
