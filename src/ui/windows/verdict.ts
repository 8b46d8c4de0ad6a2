// Compares what was asked of a window with what was read back.
import type { WindowChange, WindowFacts, WindowOutcome } from "../model/windows.ts";
import type { Pair } from "./requests.ts";

const STATES = { minimize: "minimized", maximize: "maximized", restore: "normal" } as const;
const NO_MANAGER = "no window manager was found on its display";

export interface Attempt {
  change: WindowChange;
  /** The caller's numbers, before the window's limits. */
  asked: Pair | undefined;
  before: WindowFacts;
  outcome: WindowOutcome;
}

export interface Verdict {
  /** It was done just as asked. */
  done: boolean;
  /** Nothing more is expected of the desktop. */
  final: boolean;
  summary: string;
}

const succeeded = (summary: string): Verdict => ({ done: true, final: true, summary });
const fellShort = (summary: string, final: boolean): Verdict => ({ done: false, final, summary });

/** `now` is undefined once the window has closed. */
export function judge({ change, asked, before, outcome }: Attempt, now: WindowFacts | undefined): Verdict {
  const { verb, x = 0, y = 0 } = change;
  if (!now) return verb === "close" ? succeeded("Closed.") : fellShort("The window closed meanwhile.", true);
  switch (verb) {
    case "close":
      return fellShort(whyOpen(outcome, now), true);
    case "activate":
      if (now.active) return succeeded(before.active ? "It was active already." : "Activated.");
      return fellShort(`Not active: ${now.unmanaged ? NO_MANAGER : "the desktop did not give it the focus"}.`, false);
    case "move":
      if (now.x === x && now.y === y) return succeeded("Moved.");
      return fellShort(`Asked for ${x},${y}, but the desktop or the app has it at ${now.x},${now.y}.`, false);
    case "resize": {
      const size = `${now.width}x${now.height}`;
      // At a fractional scale a size is rounded to whole pixels.
      if (Math.abs(now.width - x) > 0.5 / now.scale || Math.abs(now.height - y) > 0.5 / now.scale) {
        return fellShort(`Asked for ${asked?.join("x")}, but the desktop or the app has it at ${size}.`, false);
      }
      if (asked?.[0] === x && asked[1] === y) return succeeded("Resized.");
      return fellShort(`Asked for ${asked?.join("x")}, but its minimum or maximum size holds it at ${size}.`, true);
    }
    default:
      return judgeState(STATES[verb], before, now);
  }
}

function whyOpen({ pending, threw }: WindowOutcome, now: WindowFacts): string {
  if (threw) return "Not closed.";
  if (pending) return "Not closed yet: the app's handler has not returned, as when it waits for a dialog's answer.";
  if (now.node.hidden) return "Not closed: the app cancelled the close and hid the window.";
  return `Not closed: the app cancelled the close${now.blockedBy === undefined ? "" : " and opened a modal"}.`;
}

/** A framework may report the state that it asked for whatever came of it, so the size is the witness where it can be. */
function judgeState(state: WindowFacts["state"], before: WindowFacts, now: WindowFacts): Verdict {
  const unmanaged = now.unmanaged === true;
  if (now.state !== state) {
    if (state === "normal" && before.state === "minimized" && now.state !== "minimized") return succeeded("Restored.");
    return fellShort(`Still ${now.state}: ${unmanaged ? NO_MANAGER : "the desktop or the app refused"}.`, unmanaged);
  }
  if (before.state === state) return succeeded(`It was ${state} already.`);
  if (unmanaged && state !== "normal") {
    return fellShort(`The app takes it for ${state}, but nothing carried that out: ${NO_MANAGER}.`, true);
  }
  const keptSize = now.width === before.width && now.height === before.height;
  if (keptSize && !unmanaged && state !== "minimized" && before.state !== "minimized") {
    return fellShort(`The app takes it for ${state}, but its size has not changed.`, false);
  }
  return succeeded(state === "normal" ? "Restored." : state === "minimized" ? "Minimized." : "Maximized.");
}
