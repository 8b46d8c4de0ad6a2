using System.Reflection;
using System.Runtime.Loader;

namespace Sightline.Loader;

/// <summary>Holds the agent's own assemblies and binds everything else to the app's.</summary>
internal sealed class AgentLoadContext(string name, string directory) : AssemblyLoadContext(name)
{
    protected override Assembly? Load(AssemblyName wanted)
    {
        if (wanted.Name!.StartsWith("Sightline.", StringComparison.Ordinal))
        {
            // From a stream, so that a running app neither locks the installed files nor suffers when they are replaced.
            using var file = File.OpenRead(Path.Combine(directory, wanted.Name + ".dll"));
            return LoadFromStream(file);
        }
        if (wanted.Name.StartsWith("System.", StringComparison.Ordinal)) return null;

        // By simple name, because the app's UI framework may be older or newer than the one compiled against.
        return Array.Find(AppDomain.CurrentDomain.GetAssemblies(), loaded => loaded.GetName().Name == wanted.Name)
            ?? Default.LoadFromAssemblyName(new AssemblyName(wanted.Name));
    }
}
