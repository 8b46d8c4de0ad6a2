import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { stacksIn } from "../../src/apps/stacks/samples.ts";
import { faultsDll, faultsVariants } from "../support/builds.ts";
import { expectLink, firstLine } from "../support/case-window.ts";
import { fixIn, launchOf, MAX_ANSWER_BYTES, problemWith, serveFaults } from "../support/own-fault.ts";
import { open, PATIENCE, refusal, startByHand, tempWorkspace } from "../support/running-apps.ts";

const at = (id: string): string => fixIn("Freeze", id);

// Each call into a frozen app takes its whole deadline, so the apps of one test freeze side by side.
describe.for(faultsVariants)("a frozen UI thread on Avalonia %s", (variant) => {
  it("is placed in the error of the action that froze it, in later errors and in problems", async () => {
    const server = await serveFaults(variant);
    const freezes = [
      ["Sleep", "FreezeWindow.OnSleep", "inside Thread.Sleep"],
      ["Spin", "FreezeViewModel.WaitUntilReady", "running its own code"],
      ["Deadlock", "FreezeViewModel.LoadAsync", "inside Task.Result"],
    ] as const;
    const apps = await Promise.all(freezes.map(() => open(server, "launch", launchOf(variant, "Freeze"))));
    const checks = freezes.map(async ([id, member, doing], index) => {
      const app = apps[index]?.app;
      const sentence = `The UI thread is frozen in ${member} at ${at(id)}, ${doing}`;
      const acted = await refusal(server, "act", { app, id, action: "click" });
      expect(firstLine(acted)).toContain(`error outcome_unknown: ${sentence}`);
      expectLink(acted, "stuck", at(id));
      if (id === "Spin") expect(acted).toMatch(/from .*Spin\(\) => WaitUntilReady\(\)/);

      const [problems, snapshot, waited] = await Promise.all([
        server.ask("problems", { app }),
        refusal(server, "snapshot", { app }),
        server.ask("wait", { app, id, until: "gone", timeoutMs: 0 }),
      ]);
      expect(problemWith(problems, sentence)?.heading, problems).toBe("Broken:");
      expect(snapshot).toContain(`error timeout: ${sentence}`);
      expect(waited).toContain(`unknown: ${sentence}`);
      for (const answer of [acted, problems, snapshot])
        expect(Buffer.byteLength(answer)).toBeLessThan(MAX_ANSWER_BYTES);
    });
    await Promise.all(checks);
  });

  it("is found in an app that froze before the attach, or before its first window", async () => {
    const server = await serveFaults(variant);
    const frozen = join((await tempWorkspace()).root, "frozen");
    const { pid } = startByHand("dotnet", [faultsDll(variant), "Freeze", "--headless"], { FAULTS_FROZEN_FILE: frozen });
    const starting = startByHand("dotnet", [faultsDll(variant), "FreezeAtStart", "--headless"]);
    await expect.poll(() => existsSync(frozen), PATIENCE).toBe(true);

    const [attached, early] = await Promise.all([
      open(server, "attach", { pid }),
      open(server, "attach", { pid: starting.pid }),
    ]);
    expect(attached.text).toContain(
      `frozen in FreezeWindow.FreezeAndTell at ${at("Unasked")}, inside ManualResetEventSlim.Wait`,
    );
    expect(early.text).toContain("no window yet");
    expectLink(early.text, "stuck", at("AtStart"), "GetResult()");
  });
});

it("says that the stack could not be had from an app with no diagnostics channel", async () => {
  const server = await serveFaults("12", { DOTNET_EnableDiagnostics_IPC: "0" });
  const { app } = await open(server, "launch", launchOf("12", "Freeze"));
  expect(await refusal(server, "act", { app, id: "Sleep", action: "click" })).toContain(
    "frozen, and its stack could not be had because the app has no diagnostics channel",
  );
});

it("refuses a trace that is cut short or in another format", () => {
  expect(() => stacksIn(Buffer.from("Nettrace\x14\0\0\0!FastSerialization.1\x05\x05"))).toThrow("cut short");
  expect(() => stacksIn(Buffer.from("Nettrace".padEnd(64, "\0")))).toThrow("unknown format");
});
