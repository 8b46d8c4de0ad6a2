import { describe, expect, it } from "vitest";
import { faultsVariants } from "../support/builds.ts";
import { faultWindow } from "../support/case-window.ts";
import { MAX_ANSWER_BYTES, problemWith } from "../support/own-fault.ts";
import { PATIENCE } from "../support/running-apps.ts";

const BROKEN = "Broken:";
const DOUBTFUL = "May be intended:";

describe.for(faultsVariants)("closed windows on Avalonia %s", (variant) => {
  const window = faultWindow("Leak", variant);
  const problems = (): Promise<string> => window.ask("problems", { maxBytes: 20_000 });

  it("reports those that an unknown holder keeps, and none that were closed properly", async () => {
    for (let round = 0; round < 5; round++) {
      for (const id of ["Tidy", "Dialog", "Note", "CloseTidy"]) await window.click(id);
    }
    expect(await problems()).not.toContain("survive");

    // These close later, so by the time that they count, the tidy ones would too.
    for (let round = 0; round < 4; round++) await window.click("Pinned");
    await expect.poll(problems, PATIENCE).toContain("4 closed PinnedWindow windows survive a collection");
    const answer = await problems();
    expect(problemWith(answer, ` ${window.fixOf("Pinned")} `)?.heading, answer).toBe(DOUBTFUL);
    expect(answer).not.toContain("TidyWindow");
    expect(Buffer.byteLength(answer)).toBeLessThan(MAX_ANSWER_BYTES);
  });

  it.for([
    ["Static", 1, "A closed ThemedWindow survives a collection: the static event Themes.Changed", BROKEN],
    ["Service", 1, "A closed QuoteWindow survives a collection: the event PriceService.Updated", DOUBTFUL],
    ["Service", 2, "3 closed QuoteWindow windows survive a collection: the event PriceService.Updated", BROKEN],
    ["Timer", 1, "A closed TickingWindow survives a collection: a running DispatcherTimer", BROKEN],
    ["Clock", 1, "A closed PollingWindow survives a collection: a running timer", BROKEN],
    ["Part", 2, "2 closed HostWindow windows survive a collection: the event LeakViewModel.PropertyChanged", BROKEN],
    ["Listed", 2, "2 closed ListedWindow windows survive a collection: the static member ListedWindow.All", BROKEN],
    ["Cached", 3, "A closed CachedWindow survives a collection: the member LeakWindow._cached", DOUBTFUL],
  ] as const)("names what holds %s, opened %i more times", async ([id, times, sentence, heading]) => {
    for (let round = 0; round < times; round++) await window.click(id);
    const answer = await problems();
    const problem = expect.stringContaining(` ${window.fixOf(id)} `);
    expect(problemWith(answer, sentence), answer).toEqual({ heading, problem });
  });

  it("has run no type's initializer in its search", async () => {
    expect(await window.click("Count")).toContain("initializers 0");
  });
});
