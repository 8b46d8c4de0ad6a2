using System.Reflection;
using Sightline.Agent.Code;
using Sightline.Agent.Hosting;

namespace Sightline.Agent.Leaks;

/// <summary>An object, and how it was reached. A root, an item of an array and a delegate's target have no field.</summary>
internal sealed record Reached(object Value, Reached? From = null, FieldInfo? Field = null, bool IsTimer = false)
{
    /// <summary>From the root to here.</summary>
    public List<Reached> Path()
    {
        var path = new List<Reached>();
        for (var step = this; step is not null; step = step.From) path.Add(step);
        path.Reverse();
        return path;
    }
}

/// <summary>
/// Follows strong references, nearest first, by reading fields only. Of the UI framework's own fields it follows only
/// those that hold the app's handlers, so what it finds is the app's doing and never the framework's passing state.
/// </summary>
internal sealed class HeapWalk(Func<Type, bool> isFramework)
{
    private const int MaxObjects = 300_000;

    private readonly Dictionary<Type, FieldInfo[]> _fields = [];

    public IEnumerable<Reached> From(IEnumerable<Reached> roots, Deadline deadline)
    {
        var seen = new HashSet<object>(ReferenceEqualityComparer.Instance);
        var pending = new Queue<Reached>(roots.Where(root => seen.Add(root.Value)));
        while (deadline.RemainingMs > 0 && pending.TryDequeue(out var next))
        {
            yield return next;
            foreach (var held in HeldBy(next).TakeWhile(_ => seen.Count < MaxObjects && deadline.RemainingMs > 0))
            {
                if (held.Value is not string && seen.Add(held.Value)) pending.Enqueue(held);
            }
        }
    }

    private IEnumerable<Reached> HeldBy(Reached holder)
    {
        switch (holder.Value)
        {
            case Delegate callback when callback.GetInvocationList() is { Length: > 1 } all:
                return all.Select(each => holder with { Value = each }).Where(Follows);
            case Delegate callback:
                return callback.Target is { } target ? [new(target, holder)] : [];
            case Array array:
                return MayRefer(array.GetType().GetElementType()!) ? array.OfType<object>().Select(item => new Reached(item, holder)) : [];
            default:
                return FieldsOf(holder.Value.GetType())
                    .Select(field => field.GetValue(holder.Value) is { } value ? new Reached(value, holder, field) : null)
                    .OfType<Reached>()
                    .Where(Follows);
        }
    }

    /// <summary>The framework subscribes to its own events too; a closure of its own may wrap the app's callback.</summary>
    private bool Follows(Reached held) => held.Field is null || !isFramework(held.Field.DeclaringType!) || (held.Value is Delegate callback
        && (callback.GetInvocationList().Length > 1 || AppAssemblies.Declares(callback.Method)
            || (callback.Target is { } target && Types.IsCompilerMade(target.GetType()))));

    private FieldInfo[] FieldsOf(Type type)
    {
        if (_fields.TryGetValue(type, out var known)) return known;
        return _fields[type] = IsDeadEnd(type) ? [] : Types.InstanceFields(type)
            .Where(field => isFramework(field.DeclaringType!) ? typeof(Delegate).IsAssignableFrom(field.FieldType) : MayRefer(field.FieldType))
            .ToArray();
    }

    /// <summary>Work in progress holds its objects only until it ends, and reflection's objects hold none of the app's.</summary>
    private static bool IsDeadEnd(Type type) => OwnWork.Declares(type)
        || type.IsSubclassOf(typeof(Task)) || type == typeof(Task) || type.IsSubclassOf(typeof(MemberInfo)) || type.IsSubclassOf(typeof(Assembly))
        || (type.Namespace == typeof(Thread).Namespace && !type.Name.StartsWith("Timer", StringComparison.Ordinal));

    public static bool MayRefer(Type type) => !Types.IsScalar(type) && !type.IsPointer && !type.IsFunctionPointer;
}
