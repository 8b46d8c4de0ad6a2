// Helpers over the flat, depth-numbered lists that stand for trees.
import type { UiNode } from "./model/nodes.ts";

/** The index just past the subtree that starts at `index`. */
export function subtreeEnd(nodes: readonly { depth: number }[], index: number): number {
  const depth = nodes[index]?.depth ?? 0;
  let end = index + 1;
  while ((nodes[end]?.depth ?? -1) > depth) end++;
  return end;
}

/** Each node's parent's index, or -1. */
export function parentIndexes(nodes: readonly { depth: number }[]): number[] {
  const open: number[] = [];
  return nodes.map(({ depth }, index) => {
    while (open.length > 0 && (nodes[open.at(-1) ?? 0]?.depth ?? 0) >= depth) open.pop();
    const parent = open.at(-1) ?? -1;
    open.push(index);
    return parent;
  });
}

/** A text that only repeats the name of the control after it or round it adds nothing. */
export function withoutEchoes(nodes: UiNode[]): UiNode[] {
  const bare = (name: string): string => name.replace(/\s*[:：]\s*$/, "");
  return nodes.filter(({ role, name, automationId, depth }, index) => {
    const next = nodes[index + 1];
    const previous = nodes[index - 1];
    const isHeader = previous?.role === "expander" && previous.depth < depth && previous.name === name;
    const isLabel =
      name && next?.name && next.depth === depth && next.role !== "text" && bare(name) === bare(next.name);
    return !(role === "text" && automationId === undefined && (isLabel || isHeader) && depth > 0);
  });
}
