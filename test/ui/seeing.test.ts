import { describe, expect, test } from "vitest";
import { variants } from "../support/builds.ts";
import { caseWindow } from "../support/case-window.ts";

describe.each(variants("12", "11.3", "11.2"))("seeing on Avalonia %s", (variant) => {
  const window = caseWindow("Seeing", variant);
  const snapshot = (args = {}) => window.ask("snapshot", args);
  const withoutRefs = (text: string) => text.replace(/ \[e\d+\]/g, "");

  test("shows each kind of control with its state", () => {
    expect(window.opening).toMatch(
      /^app \w+ Cases · pid \d+ · Avalonia 1[12]\.\d+\.\d+ · in-process · build matches source\n/,
    );
    expect(
      withoutRefs(window.opening)
        .split("\n")
        .map((line) => line.trim()),
    ).toEqual(
      expect.arrayContaining([
        'window "Seeing"',
        'tab "First" #FirstTab selected',
        'expander "Details" #Details collapsed',
        'treeitem "Fruit" #Fruit expanded',
        'combobox #Colour "Green"',
        'radio "Small" #Small checked',
        'switch "Wi-Fi" #Wifi checked',
        'slider #Volume "3"',
        'spinner #Copies "2"',
        'link "Read more" #Link',
        'textbox "City" #City "Oslo" v1',
        'textbox #ReadOnlyBox "Fixed" read-only',
        'textbox {Draft} #LostFocusBox "none" v1',
      ]),
    );
    expect(window.opening).not.toContain("PART_");
  });

  test("text from the app cannot forge a node or reach the terminal", () => {
    expect(window.opening).not.toMatch(/^\s*button "Forged"|\[e999\]/m);
    expect(window.opening).not.toContain("\u001b");
    expect(window.opening).toContain('text "evil\\"\\n');
  });

  test("a large list gives its visible rows and its total, virtualized or not", () => {
    expect(window.opening).toMatch(/#BigList \[e\d+\] rows 1-\d{1,2} of 100,000/);
    expect(window.opening).toMatch(/#PlainList \[e\d+\] rows 1-\d{1,2} of 300/);
    expect(window.opening).not.toContain("Entry 200");
  });

  test("queries find controls by each of their traits, hidden ones too", async () => {
    expect(withoutRefs(await snapshot({ class: "danger" }))).toBe('button "Erase" #Classy');
    expect(withoutRefs(await snapshot({ role: "checkbox", name: "agree" }))).toBe('checkbox "Agree" #Agree unchecked');
    expect(withoutRefs(await snapshot({ hasText: "Osl" }))).toBe('textbox "City" #City "Oslo" v1');
    for (const id of ["InUnselectedTab", "InExpander", "InFlyout", "InContextMenu"])
      expect(await snapshot({ id })).toMatch(/ hidden$/);
    expect(await snapshot({ role: "treeitem", within: await window.refOf({ id: "Fruit" }) })).toMatch(
      /^treeitem "Apple".*\ntreeitem "Pear"[^\n]*$/,
    );
    expect(await snapshot({ id: "Classy", detail: "full" })).toMatch(/Button \.danger\.wide at \d+,\d+ \d+x\d+$/);
  });

  test("has a visual and a logical tree, with the same refs", async () => {
    const ref = await window.refOf({ id: "Counter" });
    expect(await snapshot({ ref, tree: "visual" })).toMatch(/\n {2}ContentPresenter #PART_ContentPresenter/);
    const logical = await snapshot({ tree: "logical", maxBytes: 20_000 });
    expect(logical).toContain(`#Counter [${ref}]`);
    expect(logical).toContain("StackPanel");
    expect(logical).not.toContain("PART_ContentPresenter");
  });

  test("pages a tree that does not fit, losing nothing", async () => {
    const lines = [];
    for (let next = { maxBytes: 600 }; next; ) {
      const page = await snapshot({ ...next, maxBytes: 600 });
      expect(Buffer.byteLength(page)).toBeLessThanOrEqual(600);
      lines.push(...page.split("\n").filter((line) => !line.startsWith("…")));
      next = JSON.parse(/more controls?: snapshot (.*)/.exec(page)?.[1] ?? "null");
    }
    expect(lines.join("\n")).toBe(await snapshot());
    expect(await snapshot({ depth: 0 })).toMatch(/^window "Seeing" \[e\d+\]\n… \d+ deeper controls/);
  });

  test("says what is wrong with a query", async () => {
    expect(await window.refusal("trace", { role: "radio" })).toMatch(
      /^error ambiguous: 2 controls .*\n {2}radio "Small".*\n {2}radio "Large"/,
    );
    expect(await window.refusal("trace", { id: "Nowhere" })).toMatch(/^error not_found/);
    expect(await window.refusal("trace", { ref: "e99999" })).toMatch(/^error not_found/);
    expect(await window.refusal("trace", { ref: "e1", id: "Counter" })).toMatch(/^error invalid_argument/);
    expect(await window.refusal("trace")).toMatch(/^error invalid_argument/);
  });

  test("a ref follows its control, and goes stale with it", async () => {
    const [anchor, removable] = [await window.refOf({ id: "Anchor" }), await window.refOf({ id: "Removable" })];
    expect(await window.click("InsertSibling")).toMatch(/^\+ button "Inserted"/);
    expect(await window.refOf({ id: "Anchor" })).toBe(anchor);
    expect(await window.click("RemoveControl")).toBe(
      `- button "Removable" #Removable [${removable}]\nDone by pointer.`,
    );
    expect(await window.refusal("act", { ref: removable, action: "click" })).toMatch(/^error stale_ref/);
    expect(await window.ask("wait", { ref: removable, until: "gone" })).toBe("met");
  });

  test("a recycled row does not keep its ref", async () => {
    const ref = await window.refOf({ name: "Row 3" });
    expect(await window.click("ScrollFar")).toMatch(/rows 49,99\d-50,00\d of 100,000/);
    expect(await window.refusal("act", { ref, action: "click" })).toMatch(/^error stale_ref/);
    expect(await window.ask("act", { name: "Row 49999", action: "click" })).toContain("unselected -> selected");
  });

  test("clicks as a person would", async () => {
    expect(await window.click("Counter")).toMatch(/^\[e\d+\] text "Count: 1"\nDone by pointer\.$/);
    expect(await window.click("Wifi")).toContain("checked -> unchecked");
    expect(await window.click("Details")).toContain('+ button "Inside"');
    expect(await window.refusal("act", { id: "Covered", action: "click" })).toMatch(
      /^error not_actionable.* covered by Border #Cover/,
    );
    expect(await window.refusal("act", { id: "InUnselectedTab", action: "click" })).toMatch(
      /^error not_actionable.* is hidden/,
    );
    expect(await window.click("SecondTab")).toContain("#InUnselectedTab");
  });

  test("shows and uses flyouts, context menus and drop-downs", async () => {
    expect(await window.click("OpenFlyout")).toMatch(/^\+ popup .*\n\+ {3}button "Count from flyout"/);
    expect(await window.click("InFlyout")).toContain("Count: 2");
    expect(await window.click("Counter")).toContain("closed an open popup");
    await window.click("OpenContextMenu");
    expect(await window.click("InContextMenu")).toContain("Count: 3");
    await window.click("Colour");
    expect(await window.ask("act", { name: "Blue", action: "click" })).toContain('value "Blue"');
  });

  test("set_value reaches the view model", async () => {
    expect(await window.type("LostFocusBox", "你好 🙂")).toMatch(/text "Draft: 你好 🙂"\n.*committed/);
    expect(await window.type("IntBox", "31")).toContain('text "Age: 31"');
    expect(await window.type("IntBox", "many")).toMatch(/valid -> invalid, error ".*many/);
    expect(await window.type("Volume", "7")).toContain('value "7"');
    expect(await window.refusal("act", { id: "Volume", action: "set_value", value: "1e9" })).toContain(
      "takes a number from",
    );
    expect(await window.refusal("act", { id: "ReadOnlyBox", action: "set_value", value: "x" })).toContain(
      "is read-only",
    );
    expect(await window.refusal("act", { id: "Counter", action: "set_value" })).toMatch(/^error invalid_argument/);
  });

  test("wait says met or not met", async () => {
    expect(await window.ask("wait", { until: "idle" })).toBe("met");
    expect(await window.ask("wait", { id: "IntMirror", until: "text", value: "31" })).toMatch(/^met: /);
    expect(await window.ask("wait", { id: "Counter", until: "disabled", timeoutMs: 0 })).toMatch(
      /^not met: button "Count"/,
    );
    expect(await window.ask("wait", { id: "InFlyout", until: "present", timeoutMs: 0 })).toMatch(/^not met/);
  });
});
