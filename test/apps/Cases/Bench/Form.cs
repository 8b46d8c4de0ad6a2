using Avalonia.Automation;
using Avalonia.Controls;
using Avalonia.Controls.Primitives;
using Avalonia.Data;

namespace Cases.Bench;

/// <summary>A long contact form. Its count is of labels, fields and buttons: panels and template parts are extra.</summary>
internal static class Form
{
    private static readonly string[] Sections =
        ["Home", "Work", "Billing", "Depot", "Bank", "Agent", "Owner", "Buyer", "Seller", "Site", "Branch", "Legal"];

    private static readonly string[] Countries = ["Norway", "Japan", "Chile"];

    public static IEnumerable<Control> Controls(int count) =>
        Enumerable.Range(0, count)
            .SelectMany(index => Section(Sections[index % Sections.Length]))
            .Take(count - 1)
            .Append(Button("Submit", "", name: "Submit"));

    private static Control[] Section(string section) =>
    [
        .. Labelled($"{section} name", TextBox("Ada")),
        .. Labelled($"{section} street", TextBox("")),
        .. Labelled($"{section} city", TextBox("Oslo")),
        .. Labelled($"{section} zip", TextBox("")),
        .. Labelled($"{section} phone", TextBox("")),
        .. Labelled($"{section} country", ComboBox()),
        CheckBox("Active", isOn: true),
        CheckBox("Notify", isOn: false),
        CheckBox("Default", isOn: false),
        Button("Check", "Ada"),
        Button("Copy", "Ada"),
        Button("Clear", ""),
    ];

    private static Control[] Labelled(string text, Control field)
    {
        var label = new Label { Content = text, Target = field };
        AutomationProperties.SetLabeledBy(field, label);
        return [label, field];
    }

    private static TextBox TextBox(string text) => new()
    {
        DataContext = new FieldViewModel { Text = text },
        [!Avalonia.Controls.TextBox.TextProperty] = new Binding(nameof(FieldViewModel.Text)),
    };

    private static ComboBox ComboBox() => new()
    {
        DataContext = new FieldViewModel { Text = Countries[0] },
        ItemsSource = Countries,
        [!SelectingItemsControl.SelectedItemProperty] = new Binding(nameof(FieldViewModel.Text)),
    };

    private static CheckBox CheckBox(string text, bool isOn) => new()
    {
        DataContext = new FieldViewModel { IsOn = isOn },
        Content = text,
        [!ToggleButton.IsCheckedProperty] = new Binding(nameof(FieldViewModel.IsOn)),
    };

    private static Button Button(string text, string guardedText, string? name = null) => new()
    {
        Name = name,
        DataContext = new FieldViewModel { Text = guardedText },
        Content = text,
        [!Avalonia.Controls.Button.CommandProperty] = new Binding(nameof(FieldViewModel.ApplyCommand)),
    };
}
