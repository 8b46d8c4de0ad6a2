using System.Reflection;
using System.Runtime.InteropServices;
using Sightline.Agent.Code;

namespace Sightline.Agent.Leaks;

/// <summary>The app's static fields that can be read without running a type's initializer.</summary>
internal static class Statics
{
    // No public API tells whether a type is initialized, so this reads the flag as the runtime's own code does.
    private static readonly FieldInfo? Auxiliary = typeof(object)
        .Assembly.GetType("System.Runtime.CompilerServices.MethodTable")?.GetField("AuxiliaryData", Types.Declared);
    private static readonly Type? AuxiliaryType = Auxiliary?.FieldType.GetElementType();
    private static readonly FieldInfo? Flags = AuxiliaryType?.GetField("Flags", Types.Declared);
    private static readonly PropertyInfo? IsClassInited = AuxiliaryType?.GetProperty("IsClassInited", Types.Declared);

    public static IEnumerable<FieldInfo> OfApp() => AppDomain.CurrentDomain.GetAssemblies()
        .Where(AppAssemblies.Contains)
        .SelectMany(Mentions.TypesIn)
        .Where(type => !type.ContainsGenericParameters && !type.IsEnum && !Types.IsCompilerMade(type) && (type.TypeInitializer is null || IsInitialized(type)))
        .SelectMany(type => type.GetFields(Types.Declared & ~BindingFlags.Instance))
        .Where(field => !field.IsLiteral);

    /// <summary>False too on a runtime that does not tell.</summary>
    private static bool IsInitialized(Type type)
    {
        if (IsClassInited is null || Flags?.FieldType != typeof(uint) || Auxiliary?.GetCustomAttribute<FieldOffsetAttribute>() is not { } place)
        {
            return false;
        }
        var data = Marshal.ReadIntPtr(type.TypeHandle.Value, place.Value);
        var copy = Activator.CreateInstance(AuxiliaryType!);
        Flags.SetValue(copy, (uint)Marshal.ReadInt32(data, (int)Marshal.OffsetOf(AuxiliaryType!, Flags.Name)));
        return IsClassInited.GetValue(copy) is true;
    }
}
