using System.Windows.Input;
using ReactiveUI;

namespace Cases.Commands;

public sealed class ReactiveViewModel : ReactiveObject
{
    private string _query = "";

    public ReactiveViewModel()
    {
        var canSearch = this.WhenAnyValue(model => model.Query, query => !string.IsNullOrEmpty(query));
        SearchCommand = ReactiveCommand.Create(Search, canSearch);
        FetchCommand = ReactiveCommand.CreateFromTask(FetchAsync, this.WhenAnyValue(x => x.Query, text => text.Length > 2));
    }

    public ICommand SearchCommand { get; }

    public ICommand FetchCommand { get; }

    public string Query
    {
        get => _query;
        set => this.RaiseAndSetIfChanged(ref _query, value);
    }

    private void Search()
    {
        Query = "";
    }

    private async Task FetchAsync()
    {
        await Task.Delay(50);
    }
}
