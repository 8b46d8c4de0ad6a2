import type { UiNode } from "./model/nodes.ts";
import { parentIndexes, subtreeEnd } from "./tree.ts";

/** How a caller names a control: by `ref`, or by any of the rest together. */
export interface ControlQuery {
  ref?: string | undefined;
  id?: string | undefined;
  role?: string | undefined;
  name?: string | undefined;
  hasText?: string | undefined;
  class?: string | undefined;
  within?: string | undefined;
}

const CRITERIA = ["id", "role", "name", "hasText", "class"] as const;

export function hasCriteria(query: ControlQuery): boolean {
  return CRITERIA.some((key) => query[key] !== undefined);
}

export function namesControl(query: ControlQuery): boolean {
  return hasCriteria(query) || query.ref !== undefined || query.within !== undefined;
}

export function describeQuery(query: ControlQuery): string {
  return JSON.stringify(query, [...CRITERIA, "within"]);
}

const fold = (text: string | undefined): string => text?.trim().replace(/\s+/g, " ").toLowerCase() ?? "";

/**
 * `name` is the whole name or hint, and `hasText` any part of the text in or under a control; both ignore case.
 * Where several match, exact case beats other case, and a control beats the layout or text that merely makes it up.
 */
export function matchNodes(nodes: UiNode[], query: ControlQuery): UiNode[] {
  const [id, role, name] = [fold(query.id).replace(/^#/, ""), fold(query.role), fold(query.name)];
  const holdsText = query.hasText === undefined ? undefined : textHolders(nodes, fold(query.hasText));
  let found = nodes.flatMap((node, index) => {
    const matches =
      (query.id === undefined || fold(node.automationId) === id) &&
      (query.role === undefined || node.role === role || fold(node.type) === role) &&
      (query.name === undefined || fold(node.name) === name || (node.name === undefined && fold(node.hint) === name)) &&
      (query.class === undefined || node.classes?.includes(query.class.replace(/^\./, ""))) &&
      (holdsText === undefined || holdsText.has(index));
    return matches ? [{ node, index }] : [];
  });
  const prefer = (better: (entry: (typeof found)[number], at: number) => boolean): void => {
    const kept = found.filter(better);
    if (kept.length > 0) found = kept;
  };

  if (query.id !== undefined) prefer(({ node }) => node.automationId === query.id);
  if (query.name !== undefined) prefer(({ node }) => node.name === query.name);
  if (query.class === undefined && query.id === undefined) prefer(({ node }) => !node.minor);
  if (holdsText) {
    const containsMatch = (index: number, at: number): boolean =>
      (found[at + 1]?.index ?? nodes.length) < subtreeEnd(nodes, index);
    prefer(({ node, index }, at) => ownText(node).includes(fold(query.hasText)) || !containsMatch(index, at));
  }
  // A label and the field that it names share that name, and the field is what is meant.
  if (query.name !== undefined) prefer(({ node }) => node.role !== "text");
  return found.map(({ node }) => node);
}

function ownText(node: UiNode): string {
  return `${fold(node.name)}\n${fold(node.value)}`;
}

function textHolders(nodes: UiNode[], text: string): Set<number> {
  const parents = parentIndexes(nodes);
  const holders = new Set<number>();
  nodes.forEach((node, index) => {
    if (!ownText(node).includes(text)) return;
    for (let at = index; at >= 0 && !holders.has(at); at = parents[at] ?? -1) holders.add(at);
  });
  return holders;
}
