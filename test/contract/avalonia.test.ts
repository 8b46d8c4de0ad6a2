import { describe } from "vitest";
import { variants } from "../support/builds.ts";
import { contractWindow } from "../support/case-window.ts";
import { choices } from "./choices.ts";
import { PASSWORD } from "./driver.ts";
import { pointer } from "./pointer.ts";
import { rows } from "./rows.ts";
import { strain } from "./strain.ts";
import { text } from "./text.ts";
import { timing } from "./timing.ts";

describe.each(variants("12", "11.3", "11.2"))("the contract on Avalonia %s", (variant) => {
  const window = contractWindow(variant, { TEST_PASSWORD: PASSWORD, TEST_EMPTY: "" });
  for (const [name, suite] of Object.entries({ text, choices, rows, pointer, timing }))
    describe(name, () => suite(window));
  // These are slow, and nothing in them depends on the version.
  if (variant === "12") describe("strain", () => strain(window));
});
