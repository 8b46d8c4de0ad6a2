import { beforeAll, describe, expect, test } from "vitest";
import { caseWindow, firstLine } from "../support/case-window.ts";

describe.each(["12", "12-release"] as const)("reading guards in a %s build", (variant) => {
  const window = caseWindow("Getters", variant);
  const trace = (id: string) => window.ask("trace", { id });
  beforeAll(async () => {
    await window.click("Arm");
  });

  test("works out loops, out arguments, switches, nullables and structs", async () => {
    const answer = await trace("Corners");
    const values = [
      "Best = 9",
      "InStock = false",
      "IsFinal = false",
      "Stage = Sent",
      "Discount = 2.5",
      'Greeting = "Hello Ada, Sent"',
    ];
    for (const value of values) expect(answer).toContain(value);
  });

  test("shows the call or item that decides", async () => {
    expect(await trace("Twice")).toMatch(/IsHigh\(_scores\[1\]\) = true.*IsHigh\(_scores\[0\]\) = false/s);
    expect(await trace("Indexing")).toContain('_doors["back"].IsOpen = false');
  });

  test("tells a command's body from its other callbacks", async () => {
    expect(await trace("WithCallbacks")).toMatch(/runs .* Count\(\)/);
  });

  test("names a null step, a null command and a parameter of the wrong type", async () => {
    expect(firstLine(await trace("NullStep"))).toContain("NoDoor is null");
    expect(firstLine(await trace("NullCommand"))).toContain("Command is bound to NoCommand, which is null");
    expect(firstLine(await trace("TextForNumber"))).toContain('takes Int32, and its CommandParameter is "5"');
  });

  test("does not wait for a lock that the guard takes", async () => {
    await window.click("Hold");
    expect(firstLine(await trace("Locking"))).toContain("guard is false");
  });

  test.each(["Hanging", "Spinning", "Enumerating"])("does not run the %s guard again", async (id) => {
    expect(firstLine(await trace(id))).toContain("not run again");
  });

  test("reports a getter that throws", async () => {
    const answer = await trace("Throwing");
    expect(firstLine(answer)).toContain("throws InvalidOperationException");
    expect(answer).toContain("Broken = (throws InvalidOperationException)");
  });

  test("survives bindings whose getters now hang or throw", async () => {
    expect(await trace("BoundToHanging")).toContain("Hangs");
    expect(await trace("BoundToThrowing")).toContain("Broken");
  });

  test("runs no getter that the guard skips, and enumerates nothing lazy", async () => {
    expect(await trace("Skipping")).toMatch(/skips .* Stray = \(not evaluated\)/);
    await trace("Enumerating");
    expect(await window.ask("problems")).toContain("throws InvalidOperationException");
    expect(await window.click("Count")).toContain("stray 0, enumerations 0");
  });
});
