using CommunityToolkit.Mvvm.Input;

namespace Faults.Freeze;

public sealed partial class FreezeViewModel
{
    private readonly bool _isReady = Environment.ProcessId < 0;

    public string Text { get; private set; } = "";

    public static async Task<string> FetchAsync()
    {
        await Task.Delay(200);
        return "fetched";
    }

    [RelayCommand]
    private void Spin() => WaitUntilReady();

    private void WaitUntilReady()
    {
        Text = "waiting";
        while (!_isReady) { } // fix: Spin
    }

    [RelayCommand]
    private async Task LoadAsync()
    {
        await Task.Yield();
        Text = FetchAsync().Result; // fix: Deadlock
    }
}
