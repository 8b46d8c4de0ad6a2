using System.Reflection;
using Sightline.Agent.Code;

namespace Sightline.Agent.Freezes;

/// <summary>Gives names and lines to the frames that the server sampled from outside.</summary>
internal static class SampledFrames
{
    public static FramesAnswer Resolve(FramesParams sampled)
    {
        var loaded = AppDomain.CurrentDomain.GetAssemblies().Where(assembly => !assembly.IsDynamic).ToLookup(assembly => assembly.GetName().Name);
        var answer = new FramesAnswer();
        for (var index = 0; index < sampled.Tokens.Count; index++)
        {
            // The runtime gives a path, or the bare name of an assembly that was not loaded from a file of its own.
            var path = sampled.Modules[index];
            var name = Path.GetExtension(path) is ".dll" or ".exe" ? Path.GetFileNameWithoutExtension(path) : path;
            var assembly = loaded[name].OrderBy(each => each.Location != path).FirstOrDefault();
            if (Find(assembly, sampled.Tokens[index]) is { } method) answer.Frames.Add(new CodeSite(method, sampled.Offsets[index]).Describe());
        }
        return answer;
    }

    private static MethodBase? Find(Assembly? assembly, int token)
    {
        try
        {
            return assembly?.ManifestModule.ResolveMethod(token);
        }
        catch (ArgumentException)
        {
            // A stub that the runtime made has no token.
            return null;
        }
    }
}
