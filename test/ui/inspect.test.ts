import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { casesDll, casesFolder, variants } from "../support/builds.ts";
import { type CaseWindow, caseWindow } from "../support/case-window.ts";
import { open } from "../support/running-apps.ts";
import { startServer } from "../support/server.ts";

const EVERYTHING = ["properties", "bindings", "context", "styles", "resources", "ancestors", "actions"];

interface Row {
  name: string;
  value?: string;
  note?: string;
  at?: { path: string; line: number };
  evidence?: string;
}

/** One section's rows, with each place as "path:line". */
async function rowsOf(window: CaseWindow, section: string, args: object) {
  const answer = await window.ask("inspect", { ...args, include: [section], format: "json", maxBytes: 20_000 });
  const rows: Row[] = JSON.parse(answer).sections[0].rows;
  return rows.map((row) => ({ ...row, at: row.at && `${row.at.path}:${row.at.line}` }));
}

const row = (fields: object) => expect.objectContaining(fields);

describe.each(variants("12", "11.3"))("inspect on Avalonia %s", (variant) => {
  describe("each section", () => {
    const window = caseWindow("Inspect", variant);
    const view = (snippet: string) => window.at("InspectWindow.axaml", snippet);
    const model = (snippet: string) => window.at("InspectViewModel.cs", snippet);
    const assetId = async (name: string) =>
      (await rowsOf(window, "assets", {})).find(({ value }) => value?.endsWith(name))?.name;

    test("the default is a short answer of four sections", async () => {
      const answer = await window.ask("inspect", { id: "Send" });
      expect(answer).toMatch(/^button "Send".*\.wide\.loud.*\nproperties:.*\nbindings:.*\ncontext:.*\nactions:/s);
      expect(answer.length).toBeLessThan(3_000);
    });

    test("properties have their source and line, and defaults come on request", async () => {
      const rows = await rowsOf(window, "properties", { id: "Send" });
      expect(rows).toContainEqual(
        row({ name: "FontSize", value: "19", note: "style Button.loud", at: view('Value="19"') }),
      );
      expect(rows).toContainEqual(row({ name: "Foreground", value: "Teal", note: "resource InkBrush" }));
      expect(rows).toContainEqual(
        row({ name: "Content", note: "XAML", at: view('x:Name="Send"'), evidence: "runtime" }),
      );
      expect(rows).toContainEqual(
        row({ name: "DataContext", note: `inherited from [${await window.refOf({ role: "window" })}]` }),
      );
      expect(rows).not.toContainEqual(row({ name: "Opacity" }));
      expect(await rowsOf(window, "properties", { id: "Send", all: true })).toContainEqual(
        row({ name: "Opacity", note: "default" }),
      );
      expect(await rowsOf(window, "properties", { id: "Under" })).toContainEqual(
        row({ name: "Canvas.Left", value: "300" }),
      );
    });

    test("bindings have their mode, converter and failing step", async () => {
      expect(await rowsOf(window, "bindings", { id: "Shouted" })).toEqual([
        row({
          name: "Text",
          value: "{Name}",
          note: expect.stringMatching(/^OneWay, through FuncValueConverter.*, ok$/),
        }),
        row({ name: "InspectViewModel.Name", value: '"Ada"', at: model("string _name") }),
      ]);
      expect(await window.ask("inspect", { id: "Lost", include: ["bindings"] })).toContain("fails: Partner is null");
    });

    test("the context has its setter, type and members", async () => {
      const rows = await rowsOf(window, "context", { id: "Send" });
      expect(rows[0]?.name).toContain('set on window "Inspect"');
      expect(rows[0]?.at).toBe(window.at("InspectWindow.axaml.cs", "DataContext ="));
      expect(rows[1]).toMatchObject({
        name: "type Cases.Inspect.InspectViewModel",
        at: model("class InspectViewModel"),
      });
      expect(rows).toContainEqual(row({ name: "Initial", value: '"A"', at: model("string Initial") }));
      expect(rows).toContainEqual(row({ name: "SendCommand", note: "command", at: model("Task SendAsync") }));
      expect(rows).toContainEqual(row({ name: "_sent", value: "0" }));
      expect(rows).not.toContainEqual(row({ name: "_name" }));
      expect((await rowsOf(window, "context", { name: "red" }))[0]?.note).toContain("#Tags");
    });

    test("a getter that cannot be interpreted runs only if a binding runs it", async () => {
      const rows = await rowsOf(window, "context", { id: "Send" });
      expect(rows).toContainEqual(row({ name: "Stamp", value: '"000 sent"' }));
      expect(rows).toContainEqual(row({ name: "Unbound", value: "(not evaluated)" }));
    });

    test("styles say which setters win", async () => {
      const rows = await rowsOf(window, "styles", { id: "Send" });
      expect(rows).toContainEqual(row({ name: "FontSize", value: "19", note: "wins", at: view('Value="19"') }));
      expect(rows).toContainEqual(
        row({ name: "FontSize", value: "11", note: expect.stringContaining("overridden by style Button.loud") }),
      );
      expect(rows).toContainEqual(
        row({
          name: "style Button.wide:disabled",
          note: expect.stringContaining("inactive"),
          at: view("Button.wide:disabled"),
        }),
      );
      expect(rows).toContainEqual(row({ name: "theme Button" }));
      expect(await window.ask("inspect", { id: "Off", include: ["styles"] })).toMatch(/\nstyles: .*:disabled/);
    });

    test("resources come nearest first, and listing builds none", async () => {
      const rows = await rowsOf(window, "resources", { id: "Shadowed" });
      expect(rows.filter(({ name }) => name === "InkBrush")).toEqual([
        row({ value: "Maroon", at: view('Color="Maroon"') }),
        row({ value: "Teal", note: "hidden by a nearer one" }),
      ]);
      expect(rows).toContainEqual(row({ name: "Gap", value: "4", at: view('x:Key="Gap"'), evidence: "runtime" }));
      expect(rows).toContainEqual(row({ name: "Unused", value: "(Costly, not built yet)" }));
      expect(await window.ask("inspect", { id: "Send", include: ["resources"] })).toMatch(
        /[\d,]+ resources of FluentTheme/,
      );
      expect(await window.ask("inspect", { id: "Send", include: ["resources"], all: true })).toContain(
        "theme FluentTheme",
      );
      expect(await window.click("Quiet")).toContain("Built 0");
    });

    test("ancestors have refs and lines", async () => {
      const rows = await rowsOf(window, "ancestors", { id: "Shadowed" });
      expect(rows.map(({ at }) => at)).toEqual(['x:Name="Nearer"', 'x:Name="Form"', "<Canvas>", "<Window "].map(view));
      expect(rows[1]?.name).toContain(`[${await window.refOf({ id: "Form" })}]`);
    });

    test("actions say what they take and what blocks them", async () => {
      expect(await rowsOf(window, "actions", { id: "Copies" })).toEqual([
        row({ name: "click", note: "possible" }),
        row({ name: "set_value", note: "takes a number from 1 to 9" }),
      ]);
      expect(await window.ask("inspect", { id: "Ghost", include: ["actions"] })).toContain("does not get the click");
      expect(await rowsOf(window, "actions", { id: "Off" })).toEqual([
        row({ name: "click", note: expect.stringMatching(/^blocked.*disabled/) }),
        row({ name: "invoke", note: expect.stringMatching(/^blocked.*disabled/) }),
      ]);
    });

    test("a cut answer keeps every section, and its calls get the rest", async () => {
      const answer = await window.ask("inspect", { id: "Send", all: true, maxBytes: 2_000 });
      expect(answer).toContain("\nactions:\n  click");
      const next = JSON.parse(/more: inspect (.*"properties".*)/.exec(answer)?.[1] ?? "");
      const whole = await rowsOf(window, "properties", { id: "Send", all: true });
      expect((await rowsOf(window, "properties", next))[0]).toEqual(whole[next.offset]);
    });

    test("a text asset is decoded", async () => {
      const answer = await window.ask("inspect", { asset: await assetId("read me 说明.txt") });
      expect(answer).toMatch(/54 bytes\n {2}1 {2}First line\n {2}2 {2}Здравствуйте$/);
    });

    test.each([
      ["table.bin", "unsupported_capability"],
      ["large.txt", "limit_exceeded"],
      ["secrets.json", "path_not_allowed"],
      ["settings.json", "path_not_allowed"],
    ])("the asset %s is refused", async (name, code) => {
      expect(await window.refusal("inspect", { asset: await assetId(name) })).toContain(`error ${code}`);
    });

    test("only an issued identifier opens an asset, and other sections need a control", async () => {
      expect(await window.refusal("inspect", { asset: "avares://Cases/Inspect/Assets/dot.png" })).toContain(
        "not_found",
      );
      expect(await window.refusal("inspect", {})).toContain("invalid_argument");
    });
  });

  describe("with getters that count, throw and hang", () => {
    const window = caseWindow("Getters", variant);

    test("none of them runs", async () => {
      await window.click("Arm");
      const rows = await rowsOf(window, "context", { id: "Arm" });
      for (const name of ["Hangs", "Spins", "Lazy"])
        expect(rows).toContainEqual(row({ name, value: "(not evaluated)" }));
      expect(rows).toContainEqual(row({ name: "Broken", value: "(throws InvalidOperationException)" }));
      for (const id of ["BoundToHanging", "Enumerating"]) await window.ask("inspect", { id, include: EVERYTHING });
      expect(await window.click("Count")).toContain("stray 0, enumerations 0");
    });
  });

  describe("with secrets", () => {
    const window = caseWindow("Secrets", variant);

    test("neither a secret nor its length shows in any section", async () => {
      await window.type("PinBox", `planted-${"x".repeat(765)}`);
      const { controls } = JSON.parse(await window.ask("snapshot", { format: "json" }));
      for (const { ref } of controls) {
        for (const include of [["properties"], ["bindings", "context", "styles", "ancestors"]]) {
          const answer = await window.ask("inspect", { ref, include, all: true, values: true, maxBytes: 20_000 });
          expect(answer).not.toMatch(/planted-|xxxx|•|= 77[34]\b|77[34] char/);
        }
      }
      const rows = await rowsOf(window, "context", { id: "Login" });
      for (const name of ["Pin", "Typed", "Hint", "ApiKey"])
        expect(rows).toContainEqual(row({ name, value: "<secret>" }));
      expect(rows).toContainEqual(row({ name: "SortKey", value: '"surname"' }));
    });
  });
});

test("an app from outside the workspace withholds values, and an image comes as an image", async () => {
  const path = casesDll("12");
  const server = await startServer({}, { flags: ["--allow-app", path] });
  onTestFinished(server.close);
  const { app } = await open(server, "launch", { path, args: ["Inspect", "--headless"] });
  for (const format of ["text", "json"]) {
    expect(await server.ask("inspect", { app, id: "Send", format, maxBytes: 20_000 })).not.toContain("Ada");
  }
  expect(await server.ask("inspect", { app, id: "Send", values: true })).toContain('Name = "Ada"');

  const [, asset] = /(\w+) = \S+dot\.png/.exec(await server.ask("inspect", { app, include: ["assets"] })) ?? [];
  const { content } = await server.client.callTool({ name: "inspect", arguments: { app, asset } });
  const data = await readFile(join(casesFolder, "Inspect", "Assets", "dot.png"), "base64");
  expect(content).toContainEqual({ type: "image", mimeType: "image/png", data });
});
