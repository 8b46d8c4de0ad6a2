import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { casesFolder, casesVariants } from "../support/builds.ts";
import { caseWindow, expectLink, firstLine } from "../support/case-window.ts";

const VIEW = "CommandsWindow.axaml";

// Control, view model, what runs, the guard, a declaration that it reads, and that read's value.
const GUARDS = [
  ["MethodGuard", "Toolkit", "void Add()", "bool CanAdd()", "string _title", 'Title = "" (textbox [e'],
  ["PropertyGuard", "Toolkit", "void Publish()", "bool CanPublish", "string _title", 'Title = ""'],
  ["AsyncGuard", "Toolkit", "Task UploadAsync()", "bool CanUpload()", "string _title", 'Title = ""'],
  ["InTemplate", "Toolkit", "void Approve()", "bool CanApprove()", "int Reviewers", "Reviewers = 0"],
  ["ComputedGuard", "Guards", "void Pay()", "bool CanPay()", "int Cost", "Cost = 45"],
  ["HelperGuard", "Guards", "void Reserve()", "bool CanReserve()", "int _stock", "_stock = 2"],
  ["LinqGuard", "Guards", "void Archive()", "bool CanArchive()", "Chore> Chores", "Chores = 2 items"],
  ["LambdaGuard", "HandWritten", "_ => Posts++", "_ => Note.Length", "string Note", 'Note = ""'],
  ["WrappedGuard", "HandWritten", "void Clear()", "bool CanClear()", "string Note", 'Note = ""'],
  ["ReactiveLocal", "Reactive", "void Search()", "var canSearch", "string Query", 'Query = ""'],
  ["ReactiveInline", "Reactive", "Task FetchAsync()", "x => x.Query", "string Query", 'Query = ""'],
  ["CompiledMethod", "Methods", "void Print()", "bool CanPrint", "string _printer", 'Printer = ""'],
  ["ReflectionMethod", "Methods", "void Preview()", "bool CanPreview", "string _printer", 'Printer = ""'],
] as const;

const BINDINGS = [
  ["BoundBool", "IsEnabled is bound to IsReady, which is false.", "_isReady"],
  ["BoundComputed", "IsEnabled is bound to CanInvite, which is false.", "bool CanInvite"],
  ["BoundNegated", "IsEnabled is bound to !IsBusy, and IsBusy is true.", "bool IsBusy"],
  ["BoundConverter", "Credits, which is 0, through IsPositiveConverter.", "int Credits"],
  ["BoundMulti", "IsOnline, which is true, and to IsReady, which is false.", "_isReady"],
  ["InDisabledPanel", "inside the disabled StackPanel #DisabledPanel", "bool IsEditable"],
  ["InHiddenPanel", "inside the hidden StackPanel #HiddenPanel", "bool ShowAdvanced"],
] as const;

describe.each(casesVariants)("trace on Avalonia %s", (variant) => {
  const window = caseWindow("Commands", variant);
  const hasLines = variant === "12" || variant === "11.3";
  const trace = (id: string, property?: string) => window.ask("trace", { id, property });
  const declared = (id: string) => window.at(VIEW, `x:Name="${id}"`);

  test.each(GUARDS)(
    "%s: from the XAML line to the values that the guard reads",
    async (id, model, runs, guard, member, read) => {
      const answer = await trace(id);
      const file = `${model}ViewModel.cs`;
      expect(firstLine(answer)).toMatch(/is disabled: its command's guard is false\.$/);
      expect(expectLink(answer, "declared", declared(id), "Command=")).toMatch(
        hasLines ? /runtime$/ : /candidate \(type, name/,
      );
      expect(answer).toContain(`DataContext is ${model}ViewModel`);
      expect(expectLink(answer, "runs", window.at(file, runs))).toMatch(/runtime$/);
      expect(expectLink(answer, "guard", window.at(file, guard))).toMatch(
        model === "Reactive" ? /syntax$/ : /runtime$/,
      );
      expectLink(answer, "reads", window.at(file, member), read);
      expect(answer).toMatch(/\nbuild matches source$/);
      expect(Buffer.byteLength(answer)).toBeLessThanOrEqual(1200);
    },
  );

  test("follows a guard into other types and files", async () => {
    expectLink(await trace("BaseGuard"), "guard", window.at("DocumentViewModel.cs", "CanClose()"));
    expectLink(await trace("DirectGuard"), "guard", window.at("UndoCommand.cs", "bool CanExecute("));
    expectLink(await trace("InUserControl"), "declared", window.at("ShareBar.axaml", "InUserControl"));
    expect(await trace("NestedGuard")).toContain('Order.Customer.Name = ""');
    expect(await trace("NullStepGuard")).toContain("Order.Coupon = null");
    expect(await trace("LambdaGuard")).toContain("minimum = 5");
  });

  test("reads the parameter of a button in a row's template", async () => {
    const answer = await window.ask("trace", { name: "Locked row" });
    expectLink(answer, "declared", declared("RowButton"));
    expectLink(answer, "binding", window.at(VIEW, "$parent[Window]"));
    expectLink(answer, "reads", window.at("ToolkitViewModel.cs", "record Row"), "row.IsLocked = true");
  });

  test.each(BINDINGS)("%s: names the binding and its source", async (id, cause, member) => {
    const answer = await trace(id);
    expect(firstLine(answer)).toContain(cause);
    expectLink(answer, "declared", declared(id));
    expectLink(answer, "source", window.at("StateViewModel.cs", member));
  });

  test("names a literal, a style and a broken Command binding", async () => {
    expectLink(await trace("Literal"), "declared", declared("Literal"), 'IsEnabled="False"');
    expectLink(await trace("Styled"), "style", window.at(VIEW, 'Property="IsEnabled"'));
    expect(firstLine(await trace("Typo"))).toContain("MethodsViewModel has no member PrnitCommand");
  });

  test("finds code-behind handlers at their signatures", async () => {
    expectLink(await trace("ClickHandler"), "on Click", window.at(`${VIEW}.cs`, "void OnGreet("));
    expectLink(await trace("AsyncClickHandler"), "on Click", window.at(`${VIEW}.cs`, "void OnGreetLater("));
  });

  test("tells identical controls apart", async () => {
    const { controls } = JSON.parse(await window.ask("snapshot", { name: "Same", format: "json" }));
    for (const [index, twin] of ["first twin", "second twin", "third twin"].entries()) {
      expectLink(await window.ask("trace", { ref: controls[index].ref }), "declared", window.at(VIEW, twin));
    }
  });

  test("gives no XAML line for a control made in code", async () => {
    const answer = await trace("MadeInCode");
    expect(answer).toMatch(
      hasLines ? /declared {2}this Button has no line/ : /declared {2}no Button in the workspace's XAML/,
    );
    expectLink(answer, "guard", window.at("ToolkitViewModel.cs", "bool CanDuplicate()"));
  });

  test("explains an item of a closed menu", async () => {
    const answer = await trace("DisabledMenuItem");
    expect(firstLine(answer)).toMatch(
      /is hidden: it belongs to menuitem "File".* It is disabled too: its command's guard is false/,
    );
    expectLink(answer, "guard", window.at("ToolkitViewModel.cs", "bool CanExport()"));
  });

  test("explains where any property's value comes from", async () => {
    expectLink(await trace("Inherited", "fontsize"), "from", declared("LargePanel"), 'FontSize="23"');
    expectLink(await trace("ClassStyled", "Background"), "style", window.at(VIEW, 'Value="Orange"'));
    expect(await trace("Resourced", "Background")).toContain("it follows the resource NoticeBrush");
    expect(await trace("Literal", "Grid.Row")).toContain("Grid.Row is 0; it has its default value");
    expectLink(await trace("Formatted"), "source", window.at("StateViewModel.cs", "decimal Price"), "41.5");
    expect(await window.refusal("trace", { id: "Literal", property: "Backgrond" })).toMatch(
      /^error not_found.* nearest are Background,/,
    );
  });

  test("gives each quoted file's hash once, and the same chain as JSON", async () => {
    const bytes = readFileSync(join(casesFolder, "Commands", "ToolkitViewModel.cs"));
    const hash = createHash("sha256").update(bytes).digest("hex").slice(0, 12);
    expect((await trace("MethodGuard")).split(hash)).toHaveLength(2);
    const { links } = JSON.parse(await window.ask("trace", { id: "MethodGuard", format: "json" }));
    expect(links.map(({ label }) => label)).toEqual(["declared", "context", "runs", "guard", "reads"]);
    expect(links[3]).toMatchObject({ at: { path: "Commands/ToolkitViewModel.cs", hash }, evidence: "runtime" });
  });

  test("typing what the guard wants enables the button", async () => {
    const ref = await window.refOf({ id: "MethodGuard" });
    expect(await window.type("TitleBox", "Ada")).toContain(`[${ref}] disabled -> enabled`);
    expect(firstLine(await trace("MethodGuard"))).toContain("is enabled");
    expect(await window.click("MethodGuard")).toContain('text "Added Ada"');
  });
});
