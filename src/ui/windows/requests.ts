// Which window is meant, and whether a person could do that to it.
import { SightlineError } from "../../base/errors.ts";
import { count, formatNumber, quote } from "../../base/text.ts";
import { mentionControl } from "../control.ts";
import type { LiveUi } from "../live-ui.ts";
import type { WindowChange, WindowFacts, WindowVerb } from "../model/windows.ts";
import { describeWindow, viewOfWindow } from "./view.ts";

/** X11 and Windows pass coordinates in 16 bits. */
export const MAX_COORDINATE = 32_000;
/** Above an 8K screen. The app allocates four bytes for each pixel. */
export const MAX_WINDOW_SIDE = 8_192;
const MAX_LISTED_WINDOWS = 10;

export type Pair = [number, number];

export function parseValue(action: WindowVerb | "list", value: string | undefined): Pair | undefined {
  if (action !== "move" && action !== "resize") {
    if (value === undefined) return undefined;
    throw new SightlineError("invalid_argument", `${action} takes no value.`, "Give value with move or resize only.");
  }
  const [pattern, example, least, most] =
    action === "move"
      ? [/^\s*(-?\d+)\s*,\s*(-?\d+)\s*$/, '"x,y", such as "100,80"', -MAX_COORDINATE, MAX_COORDINATE]
      : [/^\s*(\d+)\s*[x×]\s*(\d+)\s*$/i, '"WxH", such as "800x600"', 1, MAX_WINDOW_SIDE];
  const [, first, second] = pattern.exec(value ?? "") ?? [];
  if (second === undefined) {
    const reason = value === undefined ? `${action} needs a value.` : `${action} cannot take ${quote(value, 60)}.`;
    throw new SightlineError("invalid_argument", reason, `Give ${example}.`);
  }
  const pair: Pair = [Number(first), Number(second)];
  if (pair.every((number) => number >= least && number <= most)) return pair;
  const reason = `${action} takes numbers from ${formatNumber(least)} to ${formatNumber(most)}.`;
  throw new SightlineError("limit_exceeded", reason, `Give ${example}.`);
}

export function chooseWindow(ui: LiveUi, windows: WindowFacts[], holder: number | undefined): WindowFacts {
  const candidates = windows.filter(({ node }) => (holder === undefined ? !node.hidden : node.id === holder));
  const [only] = candidates;
  if (!only) {
    const reason =
      holder === undefined ? "The app shows no window." : "That control is in a view with no window frame.";
    throw new SightlineError("not_found", reason, 'The action "list" shows what there is.');
  }
  if (candidates.length === 1) return only;
  const listed = candidates.slice(0, MAX_LISTED_WINDOWS).map((window) => describeWindow(viewOfWindow(ui, window)));
  throw new SightlineError("ambiguous", `The app shows ${count(candidates.length, "window")}.`, "Give a ref.", listed);
}

export function requirePossible(ui: LiveUi, verb: WindowVerb, window: WindowFacts, windows: WindowFacts[]): void {
  const blocked = (reason: string, nextStep: string): SightlineError =>
    new SightlineError("not_actionable", `${mentionControl(ui.show(window.node))} ${reason}.`, nextStep);
  const modal = windows.find(({ node }) => node.id === window.blockedBy);
  if (window.node.hidden) throw blocked("is hidden", "Only the app can show it again.");
  if (modal && (verb === "close" || verb === "activate")) {
    throw blocked(`is behind the modal ${mentionControl(ui.show(modal.node))}`, "Answer or close that window first.");
  }
  if (window.forbids.includes(verb)) {
    throw blocked(`does not let a person ${verb} it`, "inspect shows its properties, such as CanResize.");
  }
  if (window.state !== "normal" && (verb === "move" || verb === "resize")) {
    throw blocked(`is ${window.state}`, "Restore it first.");
  }
}

/** A size is kept within the window's own limits, as dragging its edge would be. */
export function changeFor(verb: WindowVerb, window: WindowFacts, pair: Pair | undefined): WindowChange {
  const [x, y] = pair ?? [];
  if (verb !== "resize" || x === undefined || y === undefined) return { id: window.node.id, verb, x, y };
  const { minWidth, minHeight, maxWidth = x, maxHeight = y } = window;
  return {
    id: window.node.id,
    verb,
    x: Math.max(minWidth, Math.min(x, maxWidth)),
    y: Math.max(minHeight, Math.min(y, maxHeight)),
  };
}
