import { describe, expect, test } from "vitest";
import { variants } from "../support/builds.ts";
import { caseWindow, expectLink, firstLine } from "../support/case-window.ts";

describe.each(variants("12", "11.3"))("trace from a line on Avalonia %s", (variant) => {
  describe("of XAML or C#", () => {
    const window = caseWindow("Inspect", variant);
    const view = (snippet: string) => window.at("InspectWindow.axaml", snippet);
    const fromView = (snippet: string) => window.ask("trace", { at: view(snippet) });
    const fromModel = (snippet: string) => window.ask("trace", { at: window.at("InspectViewModel.cs", snippet) });

    test("any line of an element gives its control", async () => {
      const answer = await fromView("{Binding SendCommand}");
      expectLink(answer, "declares", view('x:Name="Send"'), `[${await window.refOf({ id: "Send" })}]  runtime`);
      expect(await fromView('Title="Inspect"')).toContain('window "Inspect"');
    });

    test("a column chooses an element, and a part stands for its control", async () => {
      expect(await window.ask("trace", { at: `${view("<Run")}:35` })).toMatch(/on <Run>\.\n {2}holder .*#Inline/);
    });

    test("a template's instances are counted in one row", async () => {
      for (const snippet of ["<DataTemplate", "{Binding Label}"]) {
        expectLink(await fromView(snippet), "declares", view("{Binding Label}"), "3 controls");
      }
    });

    test("a setter says where it wins and where it loses", async () => {
      const answer = await fromView('Value="11"');
      expectLink(answer, "styled", view('x:Name="Quiet"'), "sets its FontSize");
      expectLink(answer, "styled", view('x:Name="Send"'), "another value of FontSize wins");
      expect(answer).not.toContain("#Under");
      expect(firstLine(await fromView("Button.wide:disabled"))).toContain("could depend");
    });

    test("a resource has its own users, and not those of a nearer one with its key", async () => {
      const outer = await fromView('Color="{DynamicResource Ink}"');
      expectLink(outer, "resource", view('x:Name="Send"'), "Foreground follows it  runtime");
      expect(outer).not.toContain("#Shadowed");
      expectLink(await fromView('x:Key="Gap"'), "resource", view('x:Name="Form"'), "StaticResource  syntax");
      expectLink(await fromView('x:Key="Ink"'), "resource", view('x:Name="Send"'), "uses InkBrush");
    });

    test("the field behind a generated property reaches bindings, getters and guards", async () => {
      const answer = await fromModel("string _name");
      expectLink(answer, "binding", view('x:Name="Shouted"'), "Text is bound to Name");
      expectLink(answer, "getter", view('x:Name="Inline"'), "Initial");
      expectLink(answer, "guard", view('x:Name="Send"'), "CanSend");
      expect(firstLine(answer)).toMatch(/^3 live controls/);
    });

    test("the bindings of styles and shortcuts count too", async () => {
      expectLink(await fromModel("void Reset"), "binding", view("<Window "), "KeyBinding.Command is bound to Reset");
      expectLink(await fromModel("double Indent"), "binding", view('x:Name="Quiet"'), "MinHeight is bound to Indent");
    });

    test("a line inside a command, or in what it calls, reaches the button", async () => {
      expectLink(await fromModel("Task.Yield"), "command", view('x:Name="Send"'), "runs it");
      expectLink(await fromModel("_sent++"), "command", view('x:Name="Send"'), "SendAsync, which calls it");
      const handled = await window.ask("trace", { at: window.at("InspectWindow.axaml.cs", "Title =") });
      expectLink(handled, "handler", view('x:Name="Quiet"'), "Click runs OnQuiet");
    });

    test("a converter and a class", async () => {
      expectLink(await fromModel("Upper ="), "converter", view('x:Name="Shouted"'));
      expect(await fromModel("record Tag")).toMatch(/context .*DataContext; 3 controls/);
    });

    test("a line that nothing depends on says what was searched", async () => {
      expect(await fromModel("Lower =")).toMatch(
        /^Nothing live depends on Converters\.Lower\. Searched \d+ elements.*bindings/,
      );
      expect(await fromView('"Calendar"')).toMatch(/^Nothing live depends on the style Calendar\. Searched/);
      expect(await fromModel("using Cases.Secrets")).toContain("in no type");
    });

    test.each([
      [{ at: "Inspect/InspectWindow.axaml" }, "invalid_argument"],
      [{ at: "Inspect/InspectWindow.axaml:9999" }, "invalid_argument"],
      [{ at: "Cases.csproj:1" }, "invalid_argument"],
      [{ at: "Inspect/InspectWindow.axaml:1", id: "Send" }, "invalid_argument"],
      [{ at: "Missing.cs:1" }, "not_found"],
      [{ at: "../../../package.json:1" }, "path_not_allowed"],
    ])("refuses %j", async (args, code) => {
      expect(await window.refusal("trace", args)).toContain(`error ${code}`);
    });
  });

  describe("behind other kinds of command and binding", () => {
    const window = caseWindow("Commands", variant);
    const from = (file: string, snippet: string) => window.ask("trace", { at: window.at(file, snippet) });

    test("bound methods, command classes, converter classes and multi-bindings", async () => {
      expect(await from("MethodsViewModel.cs", "void Preview(")).toMatch(/command .*#ReflectionMethod/);
      expect(await from("UndoCommand.cs", "bool CanExecute(")).toMatch(/guard .*#DirectGuard/);
      expect(await from("IsPositiveConverter.cs", " Convert(")).toMatch(/converter .*#BoundConverter/);
      expect(await from("StateViewModel.cs", "bool IsOnline")).toMatch(
        /getter .*#BoundComputed.*\n {2}binding .*#BoundMulti/,
      );
      expect(await from("CommandsWindow.axaml", '<Binding Path="IsReady"')).toMatch(/holder .*#BoundMulti/);
    });
  });

  describe("with getters that count, throw and hang", () => {
    const window = caseWindow("Getters", variant);

    test("none of them runs", async () => {
      await window.click("Arm");
      const from = (snippet: string) => window.ask("trace", { at: window.at("GettersViewModel.cs", snippet) });
      expect(await from("bool _armed")).toMatch(/#Hanging.*#Spinning.*#BoundToHanging.*#BoundToThrowing/s);
      expect(await from("public int Stray")).toContain("#Skipping");
      expect(await from("int> Lazy")).toContain("#Enumerating");
      expect(await window.click("Count")).toContain("stray 0, enumerations 0");
    });
  });
});

describe("trace from a line in a build without XAML lines", () => {
  const window = caseWindow("Inspect", "12-release");
  const from = (snippet: string) => window.ask("trace", { at: window.at("InspectWindow.axaml", snippet) });

  test("gives candidates, marked as such", async () => {
    expect(await from('x:Name="Quiet"')).toMatch(/^1 live control.*\n.*#Quiet .*candidate \(.*name/);
    expect(await from("{Binding Label}")).toMatch(/^3 live controls.*\n.*candidate/);
    expect(await from('Value="19"')).toMatch(/#Send .*sets its FontSize {2}candidate \(selector\)/);
  });
});
