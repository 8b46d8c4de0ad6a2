// What there is to say of an action besides the changes that it made.
import { formatNumber, quote } from "../../base/text.ts";
import { describeControl, mentionControl, SECRET } from "../control.ts";
import type { LiveUi } from "../live-ui.ts";
import type { ActOutcome, RowSearch } from "../model/acting.ts";
import type { Done } from "./perform.ts";

export function notesOn(ui: LiveUi, { params, outcome }: Done): string[] {
  const { target, mechanism, threw, bypassed, scrolled, dismissed, committed, heldBy, rows, position, moved } = outcome;
  const ref = `[${ui.refs.of(target.id)}]`;
  const notes = [
    threw && `The app's handler threw ${quote(threw, 400)}, which could have ended the app under real input.`,
    bypassed &&
      `A person could not have clicked ${ref}: it is ${bypassed.by ? `covered by ${mentionControl(ui.show(bypassed.by))}` : "hidden"}.`,
    // A secret looks the same before and after.
    target.secret && (params.action === "set_value" || params.action === "type") && `${ref} value ${SECRET}`,
    scrolled && `Scrolled ${ref} into view first.`,
    dismissed && "The click closed an open popup, and may have done no more: repeat it if needed.",
    committed && `The binding of ${ref} waits for lost focus, so the value was committed for it.`,
    heldBy && `The view model has not got the value of ${ref}: ${whyHeld(heldBy)}.`,
    rows && (params.action === "scroll_to" || rows.total > 20) && describeRow(ui, rows),
    position && describePosition(position),
    moved && `${ref} is now at ${moved.x},${moved.y} ${moved.width}x${moved.height}`,
    mechanism && target.role === "group" && params.action === "expand" && `${ref} was expanded.`,
    mechanism && target.role === "group" && params.action === "collapse" && `${ref} was collapsed.`,
    !mechanism && !position && `${ref} was already so.`,
  ];
  return notes.filter((note) => typeof note === "string");
}

function whyHeld(heldBy: string): string {
  if (heldBy === "LostFocus") return "its binding waits until the focus leaves";
  return heldBy === "Explicit" ? "its binding waits for the app's code" : `its binding is ${quote(heldBy, 20)}`;
}

function describeRow(ui: LiveUi, { total, matches, samples: [first], node }: RowSearch): string {
  const among = matches > 1 ? `, the first of ${formatNumber(matches)} matches` : "";
  const row = node ? describeControl(ui.show(node)) : quote(first?.text ?? "", 120);
  return `Row ${formatNumber(first?.number ?? 0)} of ${formatNumber(total)}${among}: ${row}`;
}

function describePosition({ x, y }: NonNullable<ActOutcome["position"]>): string {
  const vertical = y === 0 ? "at the top" : y === 100 ? "at the bottom" : y !== undefined && `${y}% down`;
  const horizontal = x === 100 ? "at the right end" : x ? `${x}% across` : x === 0 && !vertical && "at the left end";
  return `The view is ${[vertical, horizontal].filter(Boolean).join(" and ")}.`;
}
