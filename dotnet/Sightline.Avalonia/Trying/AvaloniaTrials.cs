using System.Runtime.CompilerServices;
using System.Text.RegularExpressions;
using Avalonia.LogicalTree;

namespace Sightline.ForAvalonia;

internal sealed class AvaloniaTrials(OpenWindows windows, WriteWatcher writes) : IElementTrials
{
    public ITrialTarget? Find(object element, string name)
    {
        var control = (Visual)element;
        if (Regex.Match(name, @"^(?::|(?i:Classes)\.(?<class>))[\w-]+\z") is { Success: true } mark)
        {
            return new ClassTarget(control, mark.Groups["class"].Success ? name[mark.Groups["class"].Index..] : name);
        }
        return TracksTarget.Find(control, name) as ITrialTarget
            ?? (FindProperty(control, name) is { } property ? new PropertyTarget(control, property, writes) : null);
    }

    public bool TryFindResource(object element, string key, out object? value) =>
        ((StyledElement)element).TryFindResource(key, ((StyledElement)element).ActualThemeVariant, out value);

    public IEnumerable<string> ResourceKeys(object element) => DynamicResources.KeysInScope((StyledElement)element);

    public IEnumerable<IInputValue> InputsOf(object element) => InputValue.Of((StyledElement)element);

    public object? TemplateOwnerOf(object element) => ((StyledElement)element).TemplatedParent;

    public void Rehearse(object element) => Rehearsal.Run((Visual)element);

    public void Recover()
    {
        foreach (var window in windows.All().OfType<TopLevel>()) Rehearsal.Recover(window);
    }

    public IDisposable WhenGone(object element, object? row, Action gone)
    {
        var control = (StyledElement)element;
        var container = row as StyledElement;
        void OnDetached(object? sender, LogicalTreeAttachmentEventArgs e) => gone();
        void OnRecycled(object? sender, EventArgs e) => gone();
        // In version 11.2 a container keeps its item while it waits to be reused.
        void OnClearing(object? sender, ContainerClearingEventArgs e)
        {
            if (e.Container == container) gone();
        }
        var list = container?.Parent as ItemsControl;
        control.DetachedFromLogicalTree += OnDetached;
        if (list is not null) list.ContainerClearing += OnClearing;
        if (container is not null) container.DataContextChanged += OnRecycled;
        return new Ending(() =>
        {
            control.DetachedFromLogicalTree -= OnDetached;
            if (list is not null) list.ContainerClearing -= OnClearing;
            if (container is not null) container.DataContextChanged -= OnRecycled;
        });
    }

    public IDisposable WhenLayoutFails(Func<Exception, bool> rescue) => Rehearsal.WhenLayoutFails(rescue);

    /// <summary>XAML may name a property by any class that owns it, and a class registers its properties only when it is first used.</summary>
    private static AvaloniaProperty? FindProperty(StyledElement element, string name)
    {
        if (AvaloniaProperties.Find(element, name) is { } known) return known;
        if (name.Split('.') is not [var ownerName, var ownName]) return null;
        var owner = new[] { typeof(Control), typeof(Visual) }.SelectMany(type => type.Assembly.GetExportedTypes())
            .FirstOrDefault(type => type.Name.Equals(ownerName, StringComparison.OrdinalIgnoreCase));
        if (owner is null) return null;
        RuntimeHelpers.RunClassConstructor(owner.TypeHandle);
        return AvaloniaProperties.Find(element, name)
            ?? AvaloniaPropertyRegistry.Instance.GetRegistered(owner).Intersect(AvaloniaProperties.All(element))
                .FirstOrDefault(property => property.Name.Equals(ownName, StringComparison.OrdinalIgnoreCase));
    }
}
