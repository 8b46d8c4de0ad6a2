using System.Collections.ObjectModel;
using System.ComponentModel;
using CommunityToolkit.Mvvm.ComponentModel;
using CommunityToolkit.Mvvm.Input;

namespace Cases.Commands;

public sealed record Row(string Label, bool IsLocked);

public partial class ToolkitViewModel : DocumentViewModel
{
    [ObservableProperty]
    [NotifyCanExecuteChangedFor(nameof(AddCommand), nameof(PublishCommand), nameof(UploadCommand))]
    private string _title = "";

    [ObservableProperty]
    private string _result = "Nothing ran";

    public int Reviewers { get; set; }

    public ObservableCollection<Row> Rows { get; } = [new("Locked row", true), new("Free row", false)];

    private bool CanPublish => Title.Length > 3;

    [RelayCommand(CanExecute = nameof(CanAdd))]
    private void Add()
    {
        Result = $"Added {Title}";
    }

    private bool CanAdd() => !string.IsNullOrWhiteSpace(Title);

    [RelayCommand(CanExecute = nameof(CanPublish))]
    private void Publish() => Result = "Published";

    [Description("Sends the document")]
    [RelayCommand(
        CanExecute = nameof(CanUpload),
        AllowConcurrentExecutions = false)]
    private async Task UploadAsync()
    {
        await Task.Delay(50);
        Result = "Uploaded";
    }

    private bool CanUpload()
    {
        return Title != "";
    }

    [RelayCommand(CanExecute = nameof(CanClose))]
    private void Close() => Result = "Closed";

    [RelayCommand(CanExecute = nameof(CanRemove))]
    private void Remove(Row? row) => Rows.Remove(row!);

    private bool CanRemove(Row? row) => row != null && !row.IsLocked;

    [RelayCommand(CanExecute = nameof(CanShare))]
    private void Share() => Result = "Shared";

    private bool CanShare() => Reviewers > 0;

    [RelayCommand(CanExecute = nameof(CanApprove))]
    private void Approve() => Result = "Approved";

    private bool CanApprove() => Reviewers > 1;

    [RelayCommand(CanExecute = nameof(CanExport))]
    private void Export() => Result = "Exported";

    private bool CanExport() => Reviewers > 2;

    [RelayCommand(CanExecute = nameof(CanDuplicate))]
    private void Duplicate() => Result = "Duplicated";

    private bool CanDuplicate() => Reviewers > 3;
}
