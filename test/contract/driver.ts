import { beforeAll } from "vitest";
import type { CaseWindow } from "../support/case-window.ts";

type Args = Record<string, unknown>;

export const PASSWORD = "open sesame 芝麻";

/** The Contract window of one back end, showing one of its pages for the tests of a suite. */
export function onPage(window: CaseWindow, page: string) {
  // A string is an id.
  const args = (action: string, control: string | Args, value?: string, more?: Args) => ({
    action,
    ...(typeof control === "string" ? { id: control } : control),
    value,
    ...more,
  });
  beforeAll(() => window.ask("act", args("select", "Pages", page)));
  return {
    step: args,
    act: (...given: Parameters<typeof args>) => window.ask("act", args(...given)),
    refused: (...given: Parameters<typeof args>) => window.refusal("act", args(...given)),
    /** What last reached the view model. */
    heard: async () => JSON.parse(await window.ask("snapshot", { id: "Heard", format: "json" })).controls[0].name,
  };
}
