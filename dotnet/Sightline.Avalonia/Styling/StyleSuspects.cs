using Avalonia.Styling;
using Avalonia.VisualTree;

namespace Sightline.ForAvalonia;

/// <summary>Quick tests for the controls on which one of the app's styles may be failing.</summary>
internal static class StyleSuspects
{
    private const int MaxDescendantsAsked = 100;

    public static List<string> UnusedMarks(Visual control)
    {
        var marks = control.Classes.Where(name => name[0] != ':').Select(name => $".{name}").Concat(control.Name is null ? [] : [$"#{control.Name}"]).ToList();
        // A class may be there for the sake of what is inside the control.
        foreach (var inside in control.GetSelfAndVisualDescendants().Take(control.Classes.Any(name => name[0] != ':') ? MaxDescendantsAsked : 1))
        {
            if (marks.Count == 0) break;
            foreach (var frame in ValueFrames.Styles(inside)) marks.RemoveAll(Selectors.Of(frame.Style).Marks.Contains);
        }
        return marks;
    }

    public static bool MayLose(Control control, StyleSurvey survey)
    {
        var taken = new HashSet<AvaloniaProperty?>();
        foreach (var frame in ValueFrames.Styles(control))
        {
            var isOwn = survey.IsOwn(frame.Style) && (frame.IsActive || StyleSurvey.IsMarked(control, frame.Style));
            if (frame.IsTheme || (!isOwn && !frame.IsActive)) continue;
            var selector = Selectors.Of(frame.Style);
            foreach (var setter in frame.Style.Setters.OfType<Setter>())
            {
                var isSpecific = selector.States.Length + selector.Marks.Length > 0;
                var mayLose = (selector.States.Length > 0 && control is TemplatedControl && TemplateParts.Overriding(control, survey).Any(part => part.Property == setter.Property?.Name))
                    || (isSpecific && taken.Contains(setter.Property))
                    || (StyleSurvey.HasLocalValue(control, setter.Property)
                        && (survey.IsAlwaysBeaten(setter) || (isSpecific && HasBoundClass(control))))
                    || (setter.Value.Get("ResourceKey") is { } key && !control.TryFindResource(key, control.ActualThemeVariant, out _));
                if (isOwn && mayLose) return true;
                if (frame.IsActive) taken.Add(setter.Property);
            }
        }
        return false;
    }

    private static bool HasBoundClass(Control control) =>
        LiveBindings.Local(control).Any(bound => bound.Property.Name.StartsWith(AvaloniaProperties.BoundClassPrefix, StringComparison.Ordinal));

    /// <summary>Loosely: the rule that follows measures how near the names are.</summary>
    public static bool MayBeMissed(Visual control, List<string> unusedMarks, IEnumerable<SelectorTarget> idle)
    {
        static bool IsNear(string a, string b) =>
            a[0] == b[0] && Math.Abs(a.Length - b.Length) <= 2 && a.Count(letter => !b.Contains(letter, StringComparison.OrdinalIgnoreCase)) <= 1;
        var hiddenType = control.StyleKey == control.GetType() ? "" : control.GetType().Name;
        return (hiddenType != "" || unusedMarks.Count > 0)
            && idle.Any(target => target.Type == hiddenType || unusedMarks.Exists(mark => Array.Exists(target.Marks, asked => IsNear(mark, asked))));
    }
}
