using Sightline.Agent.Acting;
using Sightline.Agent.Elements;
using Sightline.Agent.Facts;

namespace Sightline.Agent.Hosting;

/// <summary>The agent's parts, put together round the app's UI framework. All servers share one.</summary>
internal sealed class LiveApp
{
    private Planner? _planner;
    private ActivityLog? _activity;
    private Actor? _actor;

    public LiveApp(IUiFramework framework)
    {
        Framework = framework;
        Thread = new UiThread(framework);
        Pulse = new Freezes.Pulse(framework);
        Leaks = new Leaks.LeakFinder(framework, Thread);
        Ids = new ElementIds(framework.Tree);
        Nodes = new Nodes(framework, Ids);
        Editors = new Editors(framework, Nodes);
        Controls = new ControlReader(framework, Ids, Nodes);
        Tries = new Trying.Tries(framework);
        Properties = new PropertyReader(framework, Ids, Editors, Tries);
        Commands = new CommandReader(framework, Editors);
        Conditions = new ConditionReader(framework, Ids, Nodes);
        Scanner = new Scanner(framework, Ids, Nodes, Conditions);
    }

    public IUiFramework Framework { get; }
    public UiThread Thread { get; }
    public Freezes.Pulse Pulse { get; }
    public Leaks.LeakFinder Leaks { get; }
    public ElementIds Ids { get; }
    public Nodes Nodes { get; }
    public Editors Editors { get; }
    public ControlReader Controls { get; }
    public Trying.Tries Tries { get; }
    public PropertyReader Properties { get; }
    public CommandReader Commands { get; }
    public ConditionReader Conditions { get; }
    public Scanner Scanner { get; }

    // Made when first needed, so that they add nothing to the app's start-up.
    public Planner Planner => LazyInitializer.EnsureInitialized(ref _planner, () => new(Framework, Ids, Nodes));
    public ActivityLog Activity => LazyInitializer.EnsureInitialized(ref _activity, () => new(Framework, Ids));
    public Actor Actor => LazyInitializer.EnsureInitialized(ref _actor, () => new(this));
}
