using System.Collections.ObjectModel;
using CommunityToolkit.Mvvm.ComponentModel;
using CommunityToolkit.Mvvm.Input;

namespace Faults.Context;

public partial class ContextViewModel : ObservableObject
{
    [ObservableProperty]
    private Customer? _selected;

    public string Heading { get; } = "Shop";

    public string Greeting { get; } = "Welcome back";

    public bool IsOffline { get; } = true;

    public Customer Customer { get; } = new("Ada");

    public ObservableCollection<Customer> RecentCustomers { get; } = [new("Grace")];

    public Address? Address { get; set; } // fix: NullContext

    public CartViewModel Cart { get; } = new();

    public InboxViewModel Inbox { get; } = new();

    public Account Account { get; } = new("ada", Planted.Password);

    public NoteViewModel PublicNote { get; } = new() { Text = "Leave at the door" };

    public NoteViewModel PrivateNote { get; } = new() { Text = "Pays late" };

    public void Load()
    {
        Cart.Summary = "3 items";
        Inbox.Unread = 5;
    }

    [RelayCommand]
    private void Remove(Customer customer) => RecentCustomers.Remove(customer);
}
