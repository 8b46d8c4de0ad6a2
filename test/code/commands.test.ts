import { expect, test } from "vitest";
import type { CommandCreation } from "../../src/code/code-index.ts";
import { indexOf, job, lineOf } from "./fixture.ts";

const STATE = `partial class Editor
{
    public string Title { get; set; }
    public Author Author { get; set; }
    public bool IsDirty { get; set; } = true;
    [ObservableProperty] private bool _isOnline;
    private IObservable<bool> _isIdle;
    void Start() { _isIdle = this.WhenAnyValue(x => x.Busy).Select(busy => !busy); IsDirty = false; }
    void Save() { }
    bool CanSave() => Title != "" && Author.Books.Any(book => book.IsOpen) && Mode != Modes.ReadOnly;
}`;

async function creationOf(members: string): Promise<CommandCreation | undefined> {
  const { code } = await indexOf({ "State.cs": STATE, "Editor.cs": `partial class Editor {\n${members}\n}` });
  return code.commandCreation({ type: "Editor", files: ["Editor.cs"] }, "SaveCommand", job);
}

test.each([
  "public ICommand SaveCommand { get; } Editor() { SaveCommand = new RelayCommand(Save, CanSave); }",
  "public ICommand SaveCommand => new DelegateCommand(canExecute: CanSave, execute: this.Save);",
  "RelayCommand? _save; public ICommand SaveCommand => _save ??= new(Save, CanSave);",
  "public ICommand SaveCommand => field ??= new RelayCommand(new Action(Save), CanSave);",
  "ICommand _save = null; ICommand SaveCommand { get { return _save ?? (_save = new MyCommand(Save, CanSave)); } }",
  "ICommand _s; ICommand SaveCommand { get { if (_s == null) _s = new MyCommand(Save, CanSave); return _s; } }",
  "ICommand SaveCommand { get; } Editor() { SaveCommand = Build(); } ICommand Build() => new Cmd(Save, CanSave);",
  "ICommand SaveCommand { get; } Editor() { var made = new Cmd(Save, CanSave); this.SaveCommand = made; }",
])("finds the method and guard in another part, given %s", async (members) => {
  expect(await creationOf(members)).toMatchObject({
    path: "Editor.cs",
    line: 2,
    execute: { path: "State.cs", line: lineOf(STATE, "void Save"), text: "Save()" },
    guard: { path: "State.cs", line: lineOf(STATE, "CanSave"), paths: ["Title", "Author.Books", "Mode"] },
  });
});

test("follows a ReactiveUI guard to its local, and through those that it combines", async () => {
  const creation = await creationOf(`Editor() {
    var hasText = this.WhenAnyValue(x => x.Title, x => x.Author!.Name, (title, name) => title != name);
    var canSave = Observable.CombineLatest(hasText, _isIdle, (a, b) => a && b)
        .ObserveOn(RxApp.MainThreadScheduler);
    SaveCommand = ReactiveCommand.CreateFromTask<int>(
        async id => await Store(id), canSave).DisposeWith(_all);
  }`);
  expect(creation).toMatchObject({
    line: 6,
    execute: { line: 7, text: "async id => await Store(id)" },
    guard: {
      line: 4,
      text: "Observable.CombineLatest(hasText, _isIdle, (a, b) => a && b).ObserveOn(RxApp.MainThreadScheduler)",
      paths: ["Title", "Author.Name", "Busy"],
    },
  });
});

test.each([
  ["this.WhenAnyValue(x => x.Author, a => a.IsActive)", ["Author"]],
  ["this.WhenAnyValue(x => x.Title, x => x.Busy).Select(pair => pair.Item2)", ["Title", "Busy"]],
  ["this.WhenAny(x => x.Title, x => x.Value)", ["Title"]],
  ["this.WhenAnyValue<Editor, bool>(nameof(IsDirty))", ["IsDirty"]],
  ["Author.WhenAnyValue(a => a.Name).Select(name => !string.IsNullOrEmpty(name))", ["Author.Name"]],
  ["_isIdle", ["Busy"]],
  ["() => Title is null || !Author?.Address.IsKnown", ["Title", "Author.Address.IsKnown"]],
  ["() => Title is not null && Author?.Books?.Any() == true && IsDirty", ["Title", "Author.Books", "IsDirty"]],
  ["() => Author is Editor && Title is not null && Mode is Modes.Edit", ["Author", "Title", "Mode"]],
  [
    "() => IsDirty && this.Author?.Name is not null && CanSave()",
    ["IsDirty", "Author.Name", "Title", "Author.Books", "Mode"],
  ],
])("lists what %s depends on", async (guard, paths) => {
  const creation = await creationOf(`Editor() { SaveCommand = ReactiveCommand.Create(Save, canExecute: ${guard}); }`);
  expect(creation?.guard?.paths.toSorted()).toEqual(paths.toSorted());
});

test.each([
  ["[RelayCommand(CanExecute = nameof(IsOnline))] void OnSave() { }", "_isOnline", ["IsOnline"]],
  ['[RelayCommand(CanExecute = "IsDirty")] Task SaveAsync() { }', "bool IsDirty", ["IsDirty"]],
  ["[ReactiveCommand(CanExecute = nameof(_isIdle))] Task SaveAsync() { }", "void Start", ["Busy"]],
  [
    "Editor() { SaveCommand = new DelegateCommand(Save).ObservesCanExecute(() => IsDirty); }",
    "bool IsDirty",
    ["IsDirty"],
  ],
])("places the guard named in %s", async (members, needle, paths) => {
  expect((await creationOf(members))?.guard).toMatchObject({ path: "State.cs", line: lineOf(STATE, needle), paths });
});

test.each([
  "ReactiveCommand.Create(Save, outputScheduler: RxApp.MainThreadScheduler)",
  "new RelayCommand(Save, null)",
  "new AsyncRelayCommand(Save, AsyncRelayCommandOptions.AllowConcurrentExecutions)",
  "new NamedCommand(Save, Title)",
])("sees no guard in %s", async (value) => {
  const creation = await creationOf(`ICommand SaveCommand { get; } = ${value};`);
  expect(creation).toMatchObject({ text: `SaveCommand = ${value}`, execute: { text: "Save()" } });
  expect(creation?.guard).toBeUndefined();
});

test("does not take a command class's arguments for functions", async () => {
  const creation = await creationOf("Editor(IStore store) { SaveCommand = new SaveEditor(store, this); }");
  expect(creation).toEqual({
    path: "Editor.cs",
    line: 2,
    hash: expect.any(String),
    text: "SaveCommand = new SaveEditor(store, this)",
  });
});

test("gives nothing for a command that is never made, or is defined in a circle", async () => {
  expect(await creationOf("ICommand SaveCommand { get; }")).toBeUndefined();
  expect(await creationOf("ICommand SaveCommand => Other; ICommand Other => SaveCommand;")).toBeUndefined();
});
