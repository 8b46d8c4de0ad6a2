using System.Reflection;
using System.Reflection.Emit;
using System.Reflection.Metadata;
using Sightline.Agent.Code;
using static System.Reflection.Metadata.ILOpCode;

namespace Sightline.Agent.Evaluation;

/// <summary>
/// Interprets one call. It follows the path that the live values choose, then the branches not taken, so that reads
/// which were short-circuited are known too.
/// </summary>
internal sealed class Frame(Evaluator evaluator, MethodInfo method, Traced[] arguments, int depth)
{
    private sealed record Branch(int At, Traced[] Stack, Traced[] Locals, Reach Reach);

    private readonly Instruction[] _body = Il.Of(method);
    private readonly HashSet<int> _visited = [];
    private readonly SortedList<int, Branch> _untaken = [];
    private Stack<Traced> _stack = new();
    private Traced[] _locals = [];
    private Reach _reach;
    private int _next;

    /// <summary>Cleared when something was passed over that the result may depend on.</summary>
    private bool _exact = true;
    private bool _onMainPath = true;

    public bool LogsParameters { get; init; }

    public Traced Run(Reach reach)
    {
        if (_body.Length == 0) return Traced.Unknown;
        var body = method.GetMethodBody()!;
        var result = Follow(new(0, [], body.LocalVariables.Select(_ => Traced.Unknown).ToArray(), reach));
        var mayCatch = body.ExceptionHandlingClauses.Any(clause => clause.Flags != ExceptionHandlingClauseOptions.Finally);
        if (!_exact || (result.Threw is not null && mayCatch)) result = Traced.Unknown;

        _onMainPath = false;
        while (_untaken.Count > 0)
        {
            var branch = _untaken.Values[0];
            _untaken.RemoveAt(0);
            Follow(branch);
        }
        return result;
    }

    private Traced Follow(Branch branch)
    {
        (_next, _stack, _locals, _reach) = (branch.At, new(branch.Stack.Reverse()), branch.Locals, branch.Reach);
        try
        {
            // Only a path whose every condition is known may go round a loop.
            while (evaluator.TakeStep() && (_visited.Add(_next) || (_onMainPath && _exact)))
            {
                if (Step(_body[_next++]) is { } result) return result;
            }
        }
        catch (Exception error) when (error is InvalidOperationException or InvalidCastException or ArgumentException or NotSupportedException or TargetInvocationException)
        {
            // IL that this interpreter does not model, such as pointers and spans.
        }
        return Traced.Unknown;
    }

    /// <summary>Returns the method's result when the instruction ends it.</summary>
    private Traced? Step(Instruction step)
    {
        var (code, operand) = (step.Code, step.Operand);
        switch (code)
        {
            case Nop or Constrained or ILOpCode.Volatile or Readonly or Tail or Castclass: break;
            case Ret: return method.ReturnType == typeof(void) ? new(null) : _stack.Pop();
            case Throw: return Traced.Thrown((_stack.Pop().Value as Type)?.Name ?? nameof(Exception));
            case Dup: _stack.Push(_stack.Peek()); break;
            case Pop: _stack.Pop(); break;

            case Ldnull or Ldstr or Ldc_i4_s or Ldc_i4 or Ldc_i8 or Ldc_r4 or Ldc_r8 or Ldftn: _stack.Push(new(operand)); break;
            case >= Ldc_i4_m1 and <= Ldc_i4_8: _stack.Push(new((int)code - (int)Ldc_i4_0)); break;
            case >= Ldarg_0 and <= Ldarg_3: LoadArgument((int)code - (int)Ldarg_0); break;
            case Ldarg_s or Ldarg or Ldarga_s or Ldarga: LoadArgument((int)operand!); break;
            case Starg_s or Starg: arguments[(int)operand!] = _stack.Pop(); break;
            case >= Ldloc_0 and <= Ldloc_3: _stack.Push(_locals[(int)code - (int)Ldloc_0]); break;
            case Ldloc_s or Ldloc: _stack.Push(_locals[(int)operand!]); break;
            case Ldloca_s or Ldloca: _stack.Push(_locals[(int)operand!] with { Store = value => _locals[(int)operand!] = value }); break;
            case >= Stloc_0 and <= Stloc_3: _locals[(int)code - (int)Stloc_0] = _stack.Pop(); break;
            case Stloc_s or Stloc: _locals[(int)operand!] = _stack.Pop(); break;
            case Initobj: Assign(_stack.Pop(), Numbers.Default((Type)operand!)); break;

            case Ldfld or Ldflda: return Push(evaluator.Read(_stack.Pop(), (FieldInfo)operand!, depth, _reach));
            case Ldsfld or Ldsflda: return Push(evaluator.Read(null, (FieldInfo)operand!, depth, _reach));
            case Stfld or Stsfld: StoreField((FieldInfo)operand!); break;
            case Call or Callvirt: return CallMethod((MethodBase)operand!, isVirtual: code == Callvirt);
            case Newobj: _stack.Push(evaluator.Construct((ConstructorInfo)operand!, PopMany(((MethodBase)operand!).GetParameters().Length))); break;

            case ILOpCode.Box: Convert(value => Numbers.FromStack(value, (Type)operand!)); break;
            case Unbox_any: Convert(value => Numbers.ToStack(value, (Type)operand!)); break;
            case Isinst: Convert(value => ((Type)operand!).IsInstanceOfType(value) ? value : null); break;
            case Ldlen: _stack.Push(Numbers.Length(_stack.Pop())); break;

            case Br or Br_s or Leave or Leave_s: _next = ((int[])operand!)[0]; break;
            case Switch: Jump((int[])operand!, _stack.Pop() is { Value: int index } ? index : null); break;
            case var _ when step.OpCode.FlowControl == FlowControl.Cond_Branch:
                Jump((int[])operand!, Numbers.Apply(step.OpCode, PopMany(Pops(step.OpCode))).Value is int taken ? 1 - taken : null);
                break;

            default:
                var result = Numbers.Apply(step.OpCode, PopMany(Pops(step.OpCode)));
                if (step.OpCode.StackBehaviourPush != StackBehaviour.Push0) _stack.Push(result);
                else _exact = false;
                break;
        }
        return null;
    }

    private void LoadArgument(int index)
    {
        var value = arguments[index];
        if (LogsParameters && value is { Path: { Length: > 0 } name, Origin: null } && evaluator.Log.Add(name, null, null, depth, _reach) is { } read)
        {
            var type = method.GetParameters()[method.IsStatic ? index : index - 1].ParameterType;
            read.Value = value with { Value = Numbers.FromStack(value.Value, type) };
            value = value with { Origin = read };
        }
        _stack.Push(value);
    }

    private void StoreField(FieldInfo field)
    {
        var value = _stack.Pop();
        var receiver = field.IsStatic ? null : _stack.Pop();
        if (_onMainPath && _reach != Reach.Skipped) evaluator.Write(receiver, field, value);
        else _exact = false;
    }

    private Traced? CallMethod(MethodBase callee, bool isVirtual)
    {
        var values = PopMany(callee.GetParameters().Length + (callee.IsStatic ? 0 : 1));
        if (callee is ConstructorInfo constructor)
        {
            Assign(values[0], evaluator.Construct(constructor, values[1..]));
            return null;
        }
        var target = (MethodInfo)callee;
        if (isVirtual && values[0].Value is { } receiver) target = Members.Implementation(target, receiver.GetType());
        var result = evaluator.Call(target, values, depth, _reach);
        if (!result.Known)
        {
            foreach (var value in values.Skip(target.IsStatic ? 0 : 1)) value.Store?.Invoke(Traced.Unknown);
        }
        if (target.ReturnType != typeof(void)) return Push(result);
        _exact &= result.Known || result.Threw is not null;
        return result.Threw is null ? null : result;
    }

    /// <summary>An exception ends the path that the app takes. Off it, a null that a check would have caught is no news.</summary>
    private Traced? Push(Traced value)
    {
        if (value.Threw is not null && _onMainPath) return value;
        _stack.Push(value.Threw is null ? value : Traced.Unknown);
        return null;
    }

    private void Assign(Traced address, Traced value)
    {
        if (address.Store is { } store) store(value);
        else _exact = false;
    }

    private void Convert(Func<object?, object?> conversion)
    {
        var value = _stack.Pop();
        _stack.Push(value.Known ? value with { Value = conversion(value.Value) } : value);
    }

    /// <summary>`choice` indexes `targets`; any other number falls through, and null means that it is not known.</summary>
    private void Jump(int[] targets, int? choice)
    {
        if (choice is null)
        {
            _exact &= !_onMainPath;
            if (_reach == Reach.Certain) _reach = Reach.Possible;
        }
        var taken = choice >= 0 && choice < targets.Length ? targets[choice.Value] : _next;
        foreach (var other in targets.Append(_next).Where(at => at != taken && !_visited.Contains(at)))
        {
            _untaken.TryAdd(other, new(other, [.. _stack], [.. _locals], choice is null ? _reach : Reach.Skipped));
        }
        _next = taken;
    }

    private Traced[] PopMany(int count)
    {
        var values = new Traced[count];
        while (count > 0) values[--count] = _stack.Pop();
        return values;
    }

    /// <summary>The names of stack behaviours list their operands: Pop0, Popi, Popref_popi_pop1.</summary>
    private static int Pops(OpCode code) => code.StackBehaviourPop switch
    {
        StackBehaviour.Pop0 => 0,
        StackBehaviour.Varpop => throw new NotSupportedException(),
        var behaviour => behaviour.ToString().Split('_').Length,
    };
}
