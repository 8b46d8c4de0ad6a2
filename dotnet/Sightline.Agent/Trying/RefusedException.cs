using Sightline.Agent.Privacy;

namespace Sightline.Agent.Trying;

/// <summary>A try that is turned down, for a reason that the server puts into words.</summary>
internal sealed class RefusedException(TryRefusal refusal) : Exception
{
    public RefusedException(TryRefusalKind kind, string? detail = null) : this(new() { Kind = kind, Detail = detail })
    {
    }

    public TryRefusal Refusal { get; } = refusal;

    public static Rejection Describe(Exception error)
    {
        ContextSecrets.Learn();
        var cause = error.GetBaseException();
        return new() { Type = cause.GetType().Name, Message = Secrets.MessageOf(cause, []) };
    }
}
