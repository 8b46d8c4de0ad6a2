using System.Reflection;

namespace Sightline.Agent.Code;

/// <summary>One instruction that calls a method or makes a delegate of it.</summary>
internal readonly record struct Mention(MethodBase Within, int Index)
{
    public Instruction Step => Il.Of(Within)[Index];

    public IEnumerable<Instruction> Following => Il.Of(Within).Skip(Index + 1);
}

/// <summary>Finds where the app's code names a method.</summary>
internal static class Mentions
{
    public static IEnumerable<Mention> Of(MethodBase method, IEnumerable<Type> types)
    {
        var token = BitConverter.GetBytes(method.MetadataToken);
        foreach (var within in types.SelectMany(type => type.GetMembers(Types.Declared)).OfType<MethodBase>())
        {
            // Within its own module a plain method is named by its token, which spares decoding the other bodies.
            var byToken = within.Module == method.Module && !method.IsGenericMethod && method.DeclaringType?.IsGenericType != true;
            if (byToken && within.GetMethodBody()?.GetILAsByteArray().AsSpan().IndexOf(token) is null or < 0) continue;
            var steps = Il.Of(within);
            for (var index = 0; index < steps.Length; index++)
            {
                if (steps[index].Operand is MethodBase named && named.HasSameMetadataDefinitionAs(method)) yield return new(within, index);
            }
        }
    }

    /// <summary>Closures and state machines are nested types.</summary>
    public static IEnumerable<Type> SelfAndNested(Type type) =>
        type.GetNestedTypes(BindingFlags.Public | BindingFlags.NonPublic).SelectMany(SelfAndNested).Prepend(type);

    /// <summary>Those that can be loaded.</summary>
    public static IEnumerable<Type> TypesIn(Assembly assembly)
    {
        try
        {
            return assembly.GetTypes();
        }
        catch (ReflectionTypeLoadException partly)
        {
            return partly.Types.OfType<Type>();
        }
    }
}
