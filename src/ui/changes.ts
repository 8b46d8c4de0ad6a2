import { quote } from "../base/text.ts";
import { type Control, describeControl, mentionControl, rowsOf, SECRET, shownValue } from "./control.ts";
import type { UiNode } from "./model/nodes.ts";
import { parentIndexes } from "./tree.ts";

export type Change =
  | { kind: "changed"; ref: string; what: string[] }
  /** `inside` is set on the top of each new subtree. */
  | { kind: "added"; control: Control; inside?: string }
  /** The top of a subtree that is no longer shown. */
  | { kind: "removed"; control: Control };

/** What differs between two snapshots, matched by identity. Focus is left out: it follows every click. */
export function changesBetween(before: UiNode[], after: UiNode[], show: (node: UiNode) => Control): Change[] {
  const earlier = new Map(before.map((node) => [node.id, node]));
  const present = new Set(after.map(({ id }) => id));
  const [changed, added]: [Change[], Change[]] = [[], []];

  const parents = parentIndexes(after);
  let top = 0;
  after.forEach((node, index) => {
    const was = earlier.get(node.id);
    if (was) {
      if (JSON.stringify(was) === JSON.stringify(node)) return;
      const what = differences(show(was), show(node), was.value !== node.value);
      if (what.length > 0) changed.push({ kind: "changed", ref: show(node).ref, what });
      return;
    }
    const parent = after[parents[index] ?? -1];
    const isTop = !parent || earlier.has(parent.id);
    if (isTop) top = node.depth;
    const control = { ...show(node), depth: Math.max(0, node.depth - top) };
    added.push({ kind: "added", control, ...(isTop && parent && { inside: show(parent).ref }) });
  });

  const formerParents = parentIndexes(before);
  const removed = before.flatMap((node, index): Change[] => {
    const parent = before[formerParents[index] ?? -1];
    return !present.has(node.id) && (!parent || present.has(parent.id))
      ? [{ kind: "removed", control: show(node) }]
      : [];
  });
  return [...changed, ...added, ...removed];
}

const STATES = [
  ["disabled", "disabled", "enabled"],
  ["selected", "selected", "unselected"],
  ["expanded", "expanded", "collapsed"],
  ["readOnly", "read-only", "editable"],
  ["invalid", "invalid", "valid"],
] as const;

function differences(was: Control, now: Control, valueChanged: boolean): string[] {
  const what: string[] = [];
  if (was.name !== now.name)
    what.push(`${now.role === "text" ? "text" : "name"} ${now.secret && !now.name ? SECRET : quote(now.name ?? "")}`);
  if (valueChanged) what.push(`value ${shownValue(now) ?? "gone"}`);
  if (was.toggle !== now.toggle) what.push(`${was.toggle} -> ${now.toggle}`);
  for (const [state, on, off] of STATES) {
    if (Boolean(was[state]) !== Boolean(now[state])) what.push(now[state] ? `${off} -> ${on}` : `${on} -> ${off}`);
  }
  if (now.error && now.error !== was.error) what.push(`error ${quote(now.error)}`);
  if (now.rows && rowsOf(was) !== rowsOf(now)) what.push(rowsOf(now) ?? "");
  return what;
}

export function describeChange(change: Change): string {
  switch (change.kind) {
    case "changed":
      return `[${change.ref}] ${change.what.join(", ")}`;
    case "added":
      return `+ ${"  ".repeat(change.control.depth)}${describeControl(change.control)}${change.inside ? ` in ${change.inside}` : ""}`;
    case "removed":
      return `- ${mentionControl(change.control)}`;
  }
}
