using CommunityToolkit.Mvvm.ComponentModel;

namespace Cases.Commands;

public abstract class DocumentViewModel : ObservableObject
{
    public bool IsDirty { get; set; } = true;

    protected bool CanClose() => !IsDirty;
}
