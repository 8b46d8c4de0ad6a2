using System.Collections.Concurrent;
using System.Reflection;
using System.Windows.Input;
using Sightline.Agent.Code;

namespace Sightline.Agent.Privacy;

/// <summary>Which members hold a secret: by name, by type, by being bound to a password control, or by being computed from one.</summary>
internal static class SecretMembers
{
    private const int MaxCallDepth = 5;

    private static readonly ConcurrentDictionary<(Module, int), bool> Bound = new();
    private static readonly ConcurrentDictionary<MemberInfo, bool> Verdicts = new();
    private static readonly ConcurrentDictionary<Type, FieldInfo[]> Fields = new();

    /// <summary>The member stays secret after its control has closed.</summary>
    public static void MarkBound(MemberInfo member)
    {
        if (!Bound.TryAdd(Key(member), true)) return;
        if (member is PropertyInfo { GetMethod: { } getter } property && AppAssemblies.Declares(getter))
        {
            // Whatever the getter passes on holds the secret too.
            foreach (var used in Il.Uses(getter).Select(AsWritten))
            {
                if (used is not MethodBase && Members.TypeOf(used) == property.PropertyType && AppAssemblies.Declares(used)) MarkBound(used);
            }
        }
        Verdicts.Clear();
        Fields.Clear();
    }

    public static bool Contains(MemberInfo member) => Verdicts.GetOrAdd(member, key => Decide(AsWritten(key), MaxCallDepth));

    /// <summary>Fields can be read without running any of the app's code.</summary>
    public static FieldInfo[] StringFieldsOf(Type type) => Fields.GetOrAdd(type, key =>
        Types.InstanceFields(key).Where(field => field.FieldType == typeof(string) && AppAssemblies.Declares(field) && Contains(field)).ToArray());

    private static bool Decide(MemberInfo member, int callsLeft)
    {
        var type = Members.TypeOf(member);
        type = Nullable.GetUnderlyingType(type) ?? type;
        // A yes or no, like the result of a guard, is what a trace is for.
        if (type == typeof(bool) || type == typeof(void) || type.IsEnum || typeof(ICommand).IsAssignableFrom(type)) return false;
        if (Bound.ContainsKey(Key(member))) return true;

        var name = Members.WrittenName(member);
        var isApp = AppAssemblies.Declares(member);
        // The key of a dictionary entry or a grouping.
        if (!isApp && name is "Key" or "Keys") return false;
        if (!Types.IsScalar(type) && !type.IsArray && type != typeof(object))
        {
            return SecretNames.IsSecretThing(type.Name) || (SecretNames.IsSecretThing(name) && type != typeof(CancellationToken));
        }
        if (SecretNames.MentionsSecret(name)) return true;

        var body = member as MethodBase ?? (member as PropertyInfo)?.GetMethod;
        return isApp && body is not null && callsLeft > 0 && Il.Uses(body).Any(used => Decide(AsWritten(used), callsLeft - 1));
    }

    private static MemberInfo AsWritten(MemberInfo member) => member is MethodBase method ? Members.PropertyOf(method) ?? member : member;

    private static (Module, int) Key(MemberInfo member) => (member.Module, member.MetadataToken);
}
