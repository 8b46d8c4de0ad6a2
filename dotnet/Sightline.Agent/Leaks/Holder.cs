using System.Reflection;
using System.Reflection.Metadata;
using Sightline.Agent.Code;

namespace Sightline.Agent.Leaks;

/// <summary>The link to blame on the way from a root to a closed window.</summary>
internal sealed record Holder(HolderKind Kind, FieldInfo Field, Type? Instance, MethodInfo? Handler)
{
    /// <summary>The first event on the way; failing that, the last of the app's fields before the window or its callback.</summary>
    public static Holder? On(List<Reached> path)
    {
        var isTimer = path[0].IsTimer;
        var link = (isTimer ? path.Find(step => step is { Field: not null, Value: Delegate callback } && AppAssemblies.Declares(callback.Method)) : null)
            ?? path.Find(IsEvent)
            ?? path.FindLast(step => step.Field is { } field && AppAssemblies.Declares(field) && !Types.IsCompilerMade(field.DeclaringType!));
        if (link is null) return null;
        var handlers = path.SkipWhile(step => !ReferenceEquals(step, link)).Select(step => (step.Value as Delegate)?.Method)
            .OfType<MethodInfo>().ToList();
        var kind = isTimer ? HolderKind.Timer : IsEvent(link) ? HolderKind.Event : HolderKind.Field;
        return new(kind, link.Field!, link.From?.Value.GetType(), handlers.Find(AppAssemblies.Declares) ?? handlers.FirstOrDefault());
    }

    public HolderFacts Describe(Type window)
    {
        var member = Members.Describe(Field);
        member.Name = EventOf(Field)?.Name ?? member.Name;
        return new() { Kind = Kind, Member = member, Instance = Instance is null ? null : Types.Describe(Types.Written(Instance)), Subscribed = Subscription(window)?.Describe() };
    }

    private static bool IsEvent(Reached step) => step is { Value: Delegate, Field: { } field } && EventOf(field) is not null;

    /// <summary>A hand-written event keeps its handlers in a field such as _changed.</summary>
    private static EventInfo? EventOf(FieldInfo field) =>
        Array.Find(field.DeclaringType!.GetEvents(Types.Declared), each => each.Name.Equals(field.Name.TrimStart('_'), StringComparison.OrdinalIgnoreCase));

    /// <summary>Where the handler's class, or the window's, makes a delegate of it other than to unsubscribe.</summary>
    private CodeSite? Subscription(Type window)
    {
        if (Handler?.DeclaringType is not { } owner) return null;
        var types = Types.SelfAndBases(window).Prepend(Types.Written(owner)).Distinct().Where(AppAssemblies.Declares)
            .SelectMany(Mentions.SelfAndNested);
        return Mentions.Of(Handler, types)
            .Where(mention => mention.Step.Code is ILOpCode.Ldftn or ILOpCode.Ldvirtftn)
            .Select(mention => (mention, Taker: mention.Following.Select(step => step.Operand).OfType<MethodInfo>().FirstOrDefault()?.Name ?? ""))
            .Where(use => !use.Taker.StartsWith("remove_", StringComparison.Ordinal))
            .OrderBy(use => use.Taker != $"add_{EventOf(Field)?.Name}")
            .Select(use => (CodeSite?)new CodeSite(use.mention.Within, use.mention.Step.Offset))
            .FirstOrDefault();
    }
}
