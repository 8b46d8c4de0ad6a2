using System.Reflection;
using System.Reflection.Metadata;
using Sightline.Agent.Code;

namespace Sightline.Agent.Inspection;

/// <summary>A type, or one member of it, and the code that leads there. It reads IL and runs nothing.</summary>
internal sealed class SoughtCode(string typeName, List<string> memberNames)
{
    private const int MaxCallDepth = 6;

    private readonly Dictionary<Type, bool> _heirs = [];
    private readonly Dictionary<(MethodBase, Type?, bool), bool> _leads = [];

    /// <summary>Whether it is the sought type, derives from it or implements it.</summary>
    public bool IsHeir(Type? type) => type is not null && (_heirs.TryGetValue(type, out var known) ? known : _heirs[type] =
        Types.SelfAndBases(type).Concat(type.GetInterfaces()).Any(step => AppAssemblies.Declares(step) && Types.Describe(step).FullName == typeName));

    /// <summary>Whether it is the sought member, an override of it, or a lambda inside it.</summary>
    public bool Is(MemberInfo member)
    {
        if (member is MethodBase accessor && Members.PropertyOf(accessor) is { } property) member = property;
        return member.DeclaringType is { } owner && memberNames.Contains(Members.WrittenName(member)) && IsHeir(Types.Written(owner));
    }

    /// <summary>Whether the method can read or call the member, on any branch.</summary>
    public bool IsReadBy(MethodBase method, object? target) => Leads(method, target?.GetType(), callsOnly: false);

    public bool IsCalledBy(MethodBase method, object? target) => Leads(method, target?.GetType(), callsOnly: true);

    /// <summary>A converter of the sought class, or one that a static member of that class has made from a lambda.</summary>
    public bool Supplies(object converter)
    {
        var type = converter.GetType();
        var own = new[] { "Convert", "ConvertBack" }.Select(name => Members.Find(type, name)).OfType<MethodInfo>().ToList();
        var lambdas = own.Take(1).SelectMany(convert => Delegates.HeldBy(converter, convert)).Select(held => held.Callback.Method).ToList();
        var makers = lambdas.Select(method => Types.Written(method.DeclaringType!)).Where(IsHeir).ToList();
        if (memberNames.Count == 0) return IsHeir(type) || makers.Count > 0;

        // Such a class has made this converter, so reading its static fields starts no initializer.
        var holders = makers.Concat(IsHeir(type) ? [type] : []).SelectMany(owner => owner.GetFields(Types.Declared & ~BindingFlags.Instance));
        return own.Concat(lambdas).Any(method => Is(method) || IsReadBy(method, converter))
            || holders.Any(field => Is(field) && !field.DeclaringType!.ContainsGenericParameters && field.GetValue(null) == converter);
    }

    private bool Leads(MethodBase start, Type? target, bool callsOnly)
    {
        if (_leads.TryGetValue((start, target, callsOnly), out var known)) return known;
        var seen = new HashSet<MethodBase> { start };
        List<MethodBase> level = [start];
        for (var depth = 0; depth < MaxCallDepth && level.Count > 0; depth++)
        {
            var used = level.Where(AppAssemblies.Declares).SelectMany(method => UsedBy(method, target)).ToList();
            if (used.Exists(member => (!callsOnly || member is MethodInfo { IsSpecialName: false }) && Is(member)))
            {
                return _leads[(start, target, callsOnly)] = true;
            }
            level = used.OfType<MethodBase>().Where(seen.Add).ToList();
        }
        return _leads[(start, target, callsOnly)] = false;
    }

    private static IEnumerable<MemberInfo> UsedBy(MethodBase method, Type? target)
    {
        var body = Members.BodyOf(method);
        // A command's getter only makes the delegates that it names; they run later.
        var makesCommand = typeof(System.Windows.Input.ICommand).IsAssignableFrom(Members.TypeOf(method));
        var lambdas = Il.Of(body).Where(step => step.Code is ILOpCode.Ldftn or ILOpCode.Ldvirtftn && !makesCommand)
            .Select(step => (MemberInfo)step.Operand!);
        return Il.Uses(body).Concat(lambdas).Select(member =>
            member is MethodInfo called && called.DeclaringType?.IsAssignableFrom(target) == true ? Members.Implementation(called, target!) : member);
    }
}
