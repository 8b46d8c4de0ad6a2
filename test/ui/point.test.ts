import { describe, expect, test } from "vitest";
import { variants } from "../support/builds.ts";
import { caseWindow, firstLine } from "../support/case-window.ts";

describe.each(variants("12", "11.3"))("snapshot at a point on Avalonia %s", (variant) => {
  describe("in one window", () => {
    const window = caseWindow("Inspect", variant);
    const at = (point: string, more = {}) => window.ask("snapshot", { point, ...more });

    test("names the control that is hit, under its ancestors", async () => {
      const answer = await at("380,10");
      expect(firstLine(answer)).toContain(`hits button "Under" #Under [${await window.refOf({ id: "Under" })}]`);
      expect(answer).toMatch(/\nwindow "Inspect".*\n {2}button "Under".* at 300,0 100x40$/);
    });

    test("shows what lies beneath a transparent cover", async () => {
      expect(await at("310, 10")).toMatch(/hits Border #Veil .*\n {2}beneath it: button "Under"/);
    });

    test("hits a disabled control, and passes through one that opts out", async () => {
      expect(await at("350,70")).toMatch(/hits button "Off".*\n.*\n.*#Off \[e\d+\] disabled/);
      expect(await at("350,120")).toMatch(/hits window "Inspect".*\n {2}passes through: button "Ghost"/);
    });

    test("the visual tree names the part, unless the part lays out a secret", async () => {
      expect(firstLine(await at("390,30", { tree: "visual" }))).toContain("#PART_ContentPresenter");
      expect(await at("315,165", { tree: "visual" })).not.toMatch(/TextPresenter|ScrollViewer|planted-/);
      expect(JSON.parse(await at("315,165", { format: "json" })).point.hit).toMatchObject({
        automationId: "Pin",
        secret: true,
      });
    });

    test("refuses what is not a point of the window", async () => {
      expect(await window.refusal("snapshot", { point: "900,1" })).toMatch(/invalid_argument.*600x500/);
      expect(await window.refusal("snapshot", { point: "middle" })).toContain("invalid_argument");
      expect(await window.refusal("snapshot", { point: "1,1", id: "Off" })).toContain("invalid_argument");
    });
  });

  describe("with popups and dialogs", () => {
    const window = caseWindow("Seeing", variant);
    async function middleOf(id: string): Promise<{ point: string; within: string }> {
      const [{ ref, bounds }] = JSON.parse(
        await window.ask("snapshot", { id, detail: "full", format: "json" }),
      ).controls;
      return { point: `${bounds.x + bounds.width / 2},${bounds.y + bounds.height / 2}`, within: ref };
    }

    test("reaches into an open flyout, and says that a click outside closes it", async () => {
      await window.click("OpenFlyout");
      expect(firstLine(await window.ask("snapshot", await middleOf("InFlyout")))).toContain("#InFlyout");
      expect(await window.ask("snapshot", await middleOf("Agree"))).toContain("close an open popup");
      await window.click("InsertSibling");
    });

    test("takes the topmost window, unless another is named", async () => {
      await window.click("OpenModal");
      expect(await window.ask("snapshot", { point: "1,1" })).toMatch(/\nwindow .* modal/);
      expect(await window.ask("snapshot", await middleOf("Counter"))).toMatch(
        /hits button "Count".*\nThe modal window/,
      );
    });
  });
});
