namespace Sightline.Agent.Protocol;

/// <summary>An expected way for an operation to fail, which the server puts into words.</summary>
internal sealed class FaultException(FaultKind kind) : Exception
{
    public FaultKind Kind { get; } = kind;
}
