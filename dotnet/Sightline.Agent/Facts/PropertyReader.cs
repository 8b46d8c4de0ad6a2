using System.Reflection;
using Sightline.Agent.Code;
using Sightline.Agent.Elements;
using Sightline.Agent.Evaluation;
using Sightline.Agent.Privacy;

namespace Sightline.Agent.Facts;

/// <summary>Gathers where one property's value comes from.</summary>
internal sealed class PropertyReader(IUiFramework framework, ElementIds ids, Editors editors)
{
    public PropertyAnswer Read(object element, string name)
    {
        if (framework.Properties.Read(element, name) is not { } live) return new() { Known = framework.Properties.Names(element).ToList() };
        var secret = live.Value is not bool && (live.IsSecret || live.Bindings.Any(Secrets.IsSecret));
        var bindings = live.Bindings.Select(binding => Describe(binding, live.IsSecret)).ToList();
        return new()
        {
            Property = new PropertyFacts
            {
                Name = live.Name,
                Value = Values.Describe(live.Value, secret),
                Origin = live.Origin,
                Overridden = live.Overridden,
                InheritedFrom = live.InheritedFrom is { } ancestor ? ids.Of(ancestor) : null,
                Style = live.Style,
                Bindings = bindings,
                MultiConverter = TypeOf(live.MultiConverter),
                TemplateBinding = live.TemplateBinding,
                Resource = live.Resource,
            },
        };
    }

    private BindingFacts Describe(LiveBinding binding, bool endsInSecret)
    {
        var firstSecret = Secrets.FirstSecretStep(binding) is >= 0 and var found ? found : endsInSecret ? binding.Steps.Count - 1 : int.MaxValue;
        var facts = new BindingFacts
        {
            Path = binding.Path,
            Mode = binding.Mode,
            FromContext = binding.FromContext,
            Negated = binding.Negated,
            Converter = TypeOf(binding.Converter),
            Failed = binding.Failed,
            Steps = binding.Steps.Select((step, index) => new BindingStep
            {
                Name = step.Name,
                Source = Values.Describe(step.Source, secret: index > firstSecret || (index == firstSecret && step.Source is string or ValueType)),
                SourceType = TypeOf(step.Source),
                Member = MemberOf(step) is { } member ? Members.Describe(member) : null,
                Value = step.HasValue ? Values.Describe(step.Value, secret: index >= firstSecret && step.Value is not bool) : new() { Kind = ValueKind.Unset },
            }).ToList(),
        };
        if (binding.Steps.LastOrDefault(step => MemberOf(step) is { } member && AppAssemblies.Declares(member)) is { Source: { } source } last)
        {
            facts.Editor = editors.Of(source, MemberOf(last));
            if (MemberOf(last) is PropertyInfo { GetMethod: { } getter } && Il.BackingField(getter) is null && firstSecret >= binding.Steps.Count - 1)
            {
                var evaluator = new Evaluator();
                evaluator.Run(getter, source, null);
                facts.Reads = editors.Describe(evaluator.Log.Reads);
            }
        }
        return facts;
    }

    private static MemberInfo? MemberOf(LiveStep step) => step.Source is null ? null : Members.Find(step.Source.GetType(), step.Name);

    private static TypeFacts? TypeOf(object? value) => value is null ? null : Types.Describe(value.GetType());
}
