using System.Diagnostics;
using System.Text.Json;
using Sightline.Agent.Privacy;

namespace Sightline.Agent.Hosting;

/// <summary>Leaves the exception that ends the app where the server can read it afterwards, with secrets removed.</summary>
internal static class CrashReport
{
    private const int MaxFrames = 8;

    public static void WriteTo(string entryFolder) => AppDomain.CurrentDomain.UnhandledException += (_, crash) =>
        Safely.Run(() => Write(Path.Combine(entryFolder, "crash.json"), ((Exception)crash.ExceptionObject).GetBaseException()));

    private static void Write(string path, Exception error)
    {
        using var file = File.Create(path);
        using var json = new Utf8JsonWriter(file);
        json.WriteStartObject();
        json.WriteNumber("version", 1);
        json.WriteString("type", error.GetType().FullName);
        json.WriteString("message", Secrets.ScrubMessage(error.Message));
        json.WriteStartArray("frames");
        var frames = new StackTrace(error, fNeedFileInfo: true).ToString().Split('\n').Select(line => line.Trim());
        foreach (var frame in frames.Where(line => line.Length > 0).Take(MaxFrames)) json.WriteStringValue(frame);
        json.WriteEndArray();
        json.WriteEndObject();
    }
}
