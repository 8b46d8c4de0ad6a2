using System.Reflection;
using Sightline.Agent.Code;
using Sightline.Agent.Elements;
using Sightline.Agent.Evaluation;

namespace Sightline.Agent.Facts;

/// <summary>What a binding's path gives at this moment, which the binding knows only if every change was announced.</summary>
/// <param name="StaleStep">The first step whose member no longer holds what the binding last got, or -1.</param>
internal readonly record struct PathNow(bool Known, object? Value, int StaleStep = -1, object? StaleStepValue = null)
{
    private static readonly PathNow Unknown = new(false, null);

    public static PathNow Of(LiveBinding binding)
    {
        if (binding.Steps.Count == 0 || binding.Mode == "OneWayToSource") return Unknown;
        for (var index = 0; index < binding.Steps.Count; index++)
        {
            var step = binding.Steps[index];
            if (!step.HasValue || step.Source is null) return Unknown;
            if (!TryRead(step.Source, step.Name, out var now) || Same(now, step.Value)) continue;

            var end = now;
            for (var rest = index + 1; rest < binding.Steps.Count && end is not null; rest++)
            {
                if (!TryRead(end, binding.Steps[rest].Name, out end, mayRun: false)) return new(true, now, index, now);
            }
            return new(true, end, index, now);
        }
        return new(true, binding.Steps[^1].Value);
    }

    /// <summary>False where reading is unsafe, or where a different answer each time is the member's nature.</summary>
    /// <param name="mayRun">A binding reads this very member, so its getter may be run.</param>
    public static bool TryRead(object source, string name, out object? value, bool mayRun = true)
    {
        value = null;
        if (Members.Find(source.GetType(), name) is not PropertyInfo { GetMethod: { } getter } || getter.GetParameters().Length > 0) return false;
        if (!AppAssemblies.Declares(getter))
        {
            if (name != "Count" || Values.CountOf(source) is not { } count) return false;
            value = count;
            return true;
        }
        if (Il.BackingField(getter) is { } field)
        {
            value = field.GetValue(source);
            return true;
        }

        if (!TryEvaluate(source, getter, mayRun, out value)) return false;
        // A getter that makes a new object for each call never gives the one that the binding has.
        return value is null or string or ValueType || (TryEvaluate(source, getter, mayRun, out var again) && again == value);
    }

    private static bool TryEvaluate(object source, MethodInfo getter, bool mayRun, out object? value)
    {
        var evaluator = new Evaluator();
        var result = evaluator.Call(getter, [new(source)], depth: 0, Reach.Possible);
        // Real code runs only once interpretation has shown the getter to be free of waits, writes and clocks.
        if (!result.Known && result.Threw is null && mayRun && !evaluator.Unsafe && !evaluator.Volatile)
        {
            result = evaluator.Call(getter, [new(source)], depth: 0, Reach.Certain);
        }
        value = Numbers.FromStack(result.Value, getter.ReturnType);
        return result.Known && !evaluator.Volatile;
    }

    private static bool Same(object? now, object? seen) =>
        now == seen || (now is string or ValueType && now.GetType() == seen?.GetType() && (!IsPlain(now.GetType()) || now.Equals(seen)));

    /// <summary>Comparing any other struct would run the app's Equals.</summary>
    private static bool IsPlain(Type type) => type.IsEnum || (!type.IsGenericType && !AppAssemblies.Declares(type));
}
