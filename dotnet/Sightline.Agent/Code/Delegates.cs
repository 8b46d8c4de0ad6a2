using System.Reflection;

namespace Sightline.Agent.Code;

/// <summary>Gets from delegates, through the wrappers of libraries and generators, to methods that a person wrote.</summary>
internal static class Delegates
{
    /// <summary>ReactiveUI keeps the method three closures down; what lies much deeper is somebody else's.</summary>
    private const int MaxWrappers = 6;

    /// <summary>The app's delegates in a command's fields, nearest first.</summary>
    /// <param name="execute">The command's Execute. A field that it loads early is more likely the body than a callback beside it.</param>
    public static List<(Delegate Callback, bool IsGuard)> HeldBy(object command, MethodInfo execute)
    {
        var used = AppAssemblies.Declares(execute) ? FieldsLoadedBy(execute, callsLeft: 3).ToList() : [];
        var found = new List<(Delegate, bool)>();
        var seen = new HashSet<object>(ReferenceEqualityComparer.Instance) { command };
        var pending = new Queue<(object Holder, bool? IsGuard, int Wrappers)>([(command, null, 0)]);
        while (pending.TryDequeue(out var next))
        {
            foreach (var field in Types.InstanceFields(next.Holder.GetType()).OrderBy(field => used.FindIndex(field.HasSameMetadataDefinitionAs) is >= 0 and var at ? at : int.MaxValue))
            {
                var value = field.GetValue(next.Holder);
                // A command that wraps another, or a closure's link to the closure round it.
                if (value is not null and not Delegate && (value is System.Windows.Input.ICommand || Types.IsCompilerMade(value.GetType())))
                {
                    if (next.Wrappers < MaxWrappers && seen.Add(value)) pending.Enqueue((value, next.IsGuard, next.Wrappers + 1));
                }
                if (value is not Delegate callback || IsEvent(field) || HandlesErrors(callback)) continue;

                var isGuard = next.IsGuard ?? (callback.Method.ReturnType == typeof(bool));
                if (AppAssemblies.Declares(callback.Method) && !IsWrapper(callback, command.GetType())) found.Add((callback, isGuard));
                else if (callback.Target is { } closure && Types.IsCompilerMade(closure.GetType()) && next.Wrappers < MaxWrappers)
                {
                    // One closure can serve both the body and the guard, so its fields speak for themselves.
                    if (seen.Add(closure))
                    {
                        pending.Enqueue((closure, IsWrapper(callback, command.GetType()) || isGuard ? null : false, next.Wrappers + 1));
                    }
                }
                else if (callback.Target is Delegate inner && AppAssemblies.Declares(inner.Method)) found.Add((inner, isGuard));
            }
        }
        return found;
    }

    /// <summary>A generated lambda or trampoline stands for the one member of the app's that it calls.</summary>
    public static MethodInfo Written(MethodInfo method)
    {
        if (Members.Locate(method) is { } at ? !Symbols.IsGenerated(at.File) : Symbols.Of(method.Module)?.HasLines != true) return method;
        return Il.Uses(method).OfType<MethodInfo>().Where(AppAssemblies.Declares).ToList() is [var only] ? only : method;
    }

    /// <summary>A lambda in the command class itself, such as `_ => execute()`.</summary>
    private static bool IsWrapper(Delegate callback, Type command) =>
        Members.IsLambda(callback.Method)
        && Types.SelfAndBases(command).Any(type => type.HasSameMetadataDefinitionAs(Types.Written(callback.Method.DeclaringType!)))
        && callback.Target is { } closure
        && Types.InstanceFields(closure.GetType()).Any(field => typeof(Delegate).IsAssignableFrom(field.FieldType));

    private static IEnumerable<FieldInfo> FieldsLoadedBy(MethodBase method, int callsLeft) =>
        Il.Uses(Members.BodyOf(method)).SelectMany(used => used switch
    {
        FieldInfo field => [field],
        MethodBase callee when callsLeft > 0 && AppAssemblies.Declares(callee) && callee.Name != "CanExecute" =>
            FieldsLoadedBy(callee, callsLeft - 1),
        _ => [],
    });

    private static bool HandlesErrors(Delegate callback) =>
        callback.Method.GetParameters() is [var only] && typeof(Exception).IsAssignableFrom(only.ParameterType);

    private static bool IsEvent(FieldInfo field) => field.FieldType.Name.Contains("EventHandler", StringComparison.Ordinal);
}
