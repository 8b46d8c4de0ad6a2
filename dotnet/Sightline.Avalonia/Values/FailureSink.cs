using Avalonia.Logging;
using Sightline.Agent.Hosting;

namespace Sightline.ForAvalonia;

/// <summary>Stands in front of the app's log, which still gets all that it asks for, and picks out failed bindings.</summary>
internal sealed class FailureSink(ILogSink? next, Action<object, string> failed) : ILogSink
{
    private static FailureSink? _installed;

    /// <summary>Another copy of the agent may stand in front of this one, so only a sink of the app's own is taken for a replacement.</summary>
    public static void Install(Action<object, string> failed)
    {
        if (_installed is null || Logger.Sink?.GetType().FullName != typeof(FailureSink).FullName) Logger.Sink = _installed = new(Logger.Sink, failed);
    }

    public bool IsEnabled(LogEventLevel level, string area) => IsFailure(level, area) || next?.IsEnabled(level, area) == true;

    public void Log(LogEventLevel level, string area, object? source, string messageTemplate)
    {
        if (next?.IsEnabled(level, area) == true) next.Log(level, area, source, messageTemplate);
    }

    public void Log(LogEventLevel level, string area, object? source, string messageTemplate, params object?[] propertyValues)
    {
        if (IsFailure(level, area) && source is Control control && propertyValues is [AvaloniaProperty property, ..])
        {
            Safely.Run(() => failed(control, AvaloniaProperties.NameOf(control, property)));
        }
        if (next?.IsEnabled(level, area) == true) next.Log(level, area, source, messageTemplate, propertyValues);
    }

    private static bool IsFailure(LogEventLevel level, string area) => level >= LogEventLevel.Warning && area == LogArea.Binding;
}
