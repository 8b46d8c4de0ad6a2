using Avalonia.Controls.Presenters;
using Avalonia.VisualTree;

namespace Sightline.ForAvalonia;

internal static class Presented
{
    /// <summary>For text that Avalonia made because some content had no template: the control and property that hold the content.</summary>
    public static (Control Owner, AvaloniaProperty Property)? By(TextBlock text)
    {
        if (text.GetVisualParent() is not ContentPresenter { Content: not (null or Control) } presenter || !IsDefaultTemplate(presenter)) return null;
        return presenter.TemplatedParent is Control owner && LiveBindings.TemplateSource(presenter, ContentPresenter.ContentProperty) is { } property
            ? (owner, property)
            : (presenter, ContentPresenter.ContentProperty);
    }

    private static bool IsDefaultTemplate(ContentPresenter presenter) => presenter.Get("_recyclingDataTemplate") is var template
        && (template == Avalonia.Controls.Templates.FuncDataTemplate.Default || template == Avalonia.Controls.Templates.FuncDataTemplate.Access);
}
