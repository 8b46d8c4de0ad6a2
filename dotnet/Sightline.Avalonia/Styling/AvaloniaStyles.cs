using Avalonia.Data;
using Avalonia.Diagnostics;
using Avalonia.Styling;
using Avalonia.VisualTree;

namespace Sightline.ForAvalonia;

internal sealed class AvaloniaStyles(IElementTree tree) : IElementStyles
{
    /// <summary>The questions that follow a scan use its survey. It holds the app's styles, and through them its windows, so it is soon let go.</summary>
    private static readonly TimeSpan SurveyLife = TimeSpan.FromSeconds(3);
    private const int MaxIdleStyles = 500;
    private const int MaxDescendantsAsked = 100;

    private StyleSurvey? _survey;
    private IDisposable? _expiry;

    public Func<object, bool> Survey()
    {
        var survey = TakeSurvey();
        if (!survey.HasOwnStyles) return _ => false;
        var idle = survey.Idle.SelectMany(style => Selectors.Of(style).Targets).ToList();
        return element => element is Control control && (MayLose(control, survey) || IgnoredBrushes(control, survey).Any() || (idle.Count > 0 && control.TemplatedParent is null && MayBeMissed(control, UnusedMarks(control), idle)));
    }

    public StylesFacts Read(object element, Func<object, int> idOf)
    {
        var survey = _survey ?? TakeSurvey();
        var control = (Visual)element;
        var unused = UnusedMarks(control);
        return new()
        {
            Setters = Setters(control, survey).ToList(),
            Parts = Parts(control, survey).ToList(),
            Ignored = IgnoredBrushes(control, survey).Select(each => new IgnoredBrush { Property = each.Property.Name, Part = idOf(each.Part) }).ToList(),
            StyleType = control.StyleKey.Name,
            UnusedMarks = unused,
            Idle = survey.Idle
                .Where(style => MayBeMissed(control, unused, Selectors.Of(style).Targets))
                .SelectMany(style => Selectors.Of(style).Targets.Select(target =>
                    new IdleStyle { Style = AppliedStyles.Describe(style, style), Type = target.Type, Marks = [.. target.Marks], Nested = target.Nested }))
                .Take(MaxIdleStyles)
                .ToList(),
        };
    }

    private StyleSurvey TakeSurvey()
    {
        _expiry?.Dispose();
        _expiry = Avalonia.Threading.DispatcherTimer.RunOnce(() => _survey = null, SurveyLife);
        return _survey = new(tree);
    }

    private static IEnumerable<AppliedSetter> Setters(Visual control, StyleSurvey survey)
    {
        var decided = new HashSet<AvaloniaProperty>();
        foreach (var frame in ValueFrames.Styles(control).ToList())
        {
            var selector = Selectors.Of(frame.Style);
            foreach (var setter in frame.Style.Setters.OfType<Setter>())
            {
                if (setter.Property is not { IsDirect: false } property) continue;
                var key = setter.Value.Get("ResourceKey");
                var value = setter.Value;
                var found = key is null || control.TryFindResource(key, control.ActualThemeVariant, out value);
                yield return new()
                {
                    Property = AvaloniaProperties.NameOf(control, property),
                    Value = Sightline.Agent.Facts.Values.Describe(AvaloniaProperties.Plain(value)),
                    Style = AppliedStyles.Describe(frame.Style, setter),
                    Own = survey.IsOwn(frame.Style),
                    Priority = (frame.IsTrigger ? nameof(BindingPriority.StyleTrigger) : nameof(BindingPriority.Style)) + (frame.IsTheme ? ", theme" : ""),
                    States = [.. selector.States],
                    Marks = [.. selector.Marks],
                    Marked = frame.IsActive || StyleSurvey.IsMarked(control, frame.Style),
                    Active = frame.IsActive,
                    Wins = frame.IsActive && decided.Add(property) && control.GetDiagnostic(property).Priority is BindingPriority.Style or BindingPriority.StyleTrigger,
                    AlwaysBeaten = survey.IsOwn(frame.Style) && survey.IsAlwaysBeaten(setter),
                    MissingResource = found ? null : key!.ToString(),
                };
            }
        }
    }

    private static IEnumerable<PartSetter> Parts(Visual control, StyleSurvey survey)
    {
        foreach (var part in TemplateParts(control))
        {
            var frames = ValueFrames.Styles(part).Where(frame => frame.IsTrigger && (frame.IsActive || StyleSurvey.IsMarked(part, frame.Style))).ToList();
            if (frames.Count == 0) continue;
            foreach (var (property, expression) in ValueFrames.TemplateExpressions(part))
            {
                if (LiveBindings.TemplateSource(expression) is not { } followed) continue;
                var setting = frames.FindAll(frame => frame.Style.Setters.OfType<Setter>().Any(setter => setter.Property == property));
                foreach (var frame in setting.Where(frame => !survey.IsOwn(frame.Style)))
                {
                    var states = Selectors.Of(frame.Style).States;
                    if (setting.Exists(other => survey.IsOwn(other.Style) && !Selectors.Of(other.Style).States.Except(states).Any())) continue;
                    var name = part.Name is null ? "" : $"#{part.Name}";
                    yield return new() { Property = AvaloniaProperties.NameOf(control, followed), Part = part.StyleKey.Name + name, States = [.. states], Active = frame.IsActive };
                }
            }
        }
    }

    private static IEnumerable<(AvaloniaProperty Property, Visual Part)> IgnoredBrushes(Visual control, StyleSurvey survey)
    {
        if (control is not TemplatedControl { Template: { } template } || !XamlSource.IsRecorded(template)) yield break;
        foreach (var property in new AvaloniaProperty[] { TemplatedControl.BackgroundProperty, TemplatedControl.BorderBrushProperty })
        {
            if (AppliedStyles.Winner(control, property) is not var (style, _) || !survey.IsOwn(style) || !Paints(control.GetValue(property))) continue;
            // Whoever wrote the template beside the setter knew what it uses.
            if (AppliedStyles.Winner(control, TemplatedControl.TemplateProperty)?.Style == style) continue;
            var parts = TemplateParts(control).ToList();
            var isUsed = parts.SelectMany(ValueFrames.TemplateExpressions).Any(each =>
                LiveBindings.TemplateSource(each.Expression) == property || (each.Expression.Get("Description") as string)?.EndsWith(property.Name, StringComparison.Ordinal) == true);
            if (!isUsed && parts.Find(part => part.IsSet(property) && part.GetDiagnostic(property).Priority == BindingPriority.Template && Paints(part.GetValue(property))) is { } painter) yield return (property, painter);
        }
    }

    private static bool Paints(object? brush) => brush is not (null or Avalonia.Media.ISolidColorBrush { Color.A: 0 });

    private static IEnumerable<Visual> TemplateParts(Visual control)
    {
        var pending = new Queue<Visual>(control.GetVisualChildren());
        while (pending.TryDequeue(out var part))
        {
            if (part.TemplatedParent is null) continue;
            if (part.TemplatedParent == control) yield return part;
            foreach (var child in part.GetVisualChildren()) pending.Enqueue(child);
        }
    }

    private static List<string> UnusedMarks(Visual control)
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

    private static bool MayLose(Control control, StyleSurvey survey)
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
                var mayLose = (selector.States.Length > 0 && control is TemplatedControl && Parts(control, survey).Any(part => part.Property == setter.Property?.Name))
                    || (isSpecific && taken.Contains(setter.Property))
                    || (StyleSurvey.HasLocalValue(control, setter.Property) && (survey.IsAlwaysBeaten(setter) || (isSpecific && HasBoundClass(control))))
                    || (setter.Value.Get("ResourceKey") is { } key && !control.TryFindResource(key, control.ActualThemeVariant, out _));
                if (isOwn && mayLose) return true;
                if (frame.IsActive) taken.Add(setter.Property);
            }
        }
        return false;
    }

    private static bool HasBoundClass(Control control) => LiveBindings.Local(control).Any(bound => bound.Property.Name.Contains("::Classes::", StringComparison.Ordinal));

    /// <summary>Loosely: the rule that follows measures how near the names are.</summary>
    private static bool MayBeMissed(Visual control, List<string> unusedMarks, IEnumerable<SelectorTarget> idle)
    {
        static bool IsNear(string a, string b) =>
            a[0] == b[0] && Math.Abs(a.Length - b.Length) <= 2 && a.Count(letter => !b.Contains(letter, StringComparison.OrdinalIgnoreCase)) <= 1;
        var hiddenType = control.StyleKey == control.GetType() ? "" : control.GetType().Name;
        return (hiddenType != "" || unusedMarks.Count > 0)
            && idle.Any(target => target.Type == hiddenType || unusedMarks.Exists(mark => Array.Exists(target.Marks, asked => IsNear(mark, asked))));
    }
}
