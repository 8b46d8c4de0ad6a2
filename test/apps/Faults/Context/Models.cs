using CommunityToolkit.Mvvm.ComponentModel;

namespace Faults.Context;

public sealed record Customer(string Name);

public sealed record Account(string User, string Password);

public sealed class Address
{
    public string Street { get; set; } = "";
}

public partial class CartViewModel : ObservableObject
{
    [ObservableProperty]
    private string _summary = "Empty cart";
}

public partial class InboxViewModel : ObservableObject
{
    [ObservableProperty]
    private int _unread;
}

public partial class NoteViewModel : ObservableObject
{
    [ObservableProperty]
    private string _text = "";
}
