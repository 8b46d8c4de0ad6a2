namespace Sightline.Agent.Elements;

/// <summary>Numbers objects without keeping them alive. No number is used twice.</summary>
internal sealed class WeakTable
{
    private readonly Dictionary<int, WeakReference<object>> _targets = [];
    private int _last;
    private int _sweepAt = 4096;

    public int Add(object target)
    {
        if (_targets.Count >= _sweepAt)
        {
            foreach (var (id, reference) in _targets)
            {
                if (!reference.TryGetTarget(out _)) _targets.Remove(id);
            }
            _sweepAt = Math.Max(4096, _targets.Count * 2);
        }
        _targets.Add(++_last, new(target));
        return _last;
    }

    public void Remove(int id) => _targets.Remove(id);

    public object Get(int id) =>
        _targets.TryGetValue(id, out var reference) && reference.TryGetTarget(out var target) ? target : throw new FaultException(FaultKind.Gone);
}
