namespace Sightline.Agent.Elements;

/// <summary>The roles that the core's own rules depend on. Adapters may use others.</summary>
public static class Roles
{
    public const string Text = "text";
    public const string Group = "group";
    public const string TextBox = "textbox";
    public const string ComboBox = "combobox";
    public const string ListItem = "listitem";

    public static bool IsInteractive(string? role) =>
        role is "button" or "checkbox" or "radio" or "switch" or "link" or TextBox or ComboBox or "slider" or "spinner" or "datepicker" or "timepicker";

    public static bool IsItem(string? role) => role is ListItem or "treeitem" or "row" or "tab";

    /// <summary>Whether the text inside a control of this role is its name, as a button's is.</summary>
    public static bool IsNamedByContent(string role) =>
        role is "button" or "checkbox" or "radio" or "switch" or "link" or "menuitem" or "tab" or "treeitem" or "row" or "columnheader" or "tooltip" or ListItem;
}
