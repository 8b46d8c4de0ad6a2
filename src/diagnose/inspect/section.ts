import { printable } from "../../base/text.ts";
import type { Place } from "../../code/code-index.ts";
import type { ControlFacts } from "../../ui/model/control-facts.ts";
import type { Inquiry } from "../inquiry.ts";
import type { Declaration } from "../locate/xaml.ts";
import type { Evidence } from "../report.ts";

/** One line of an inspection. Its texts are already safe to print. */
export interface Row {
  name: string;
  value?: string | undefined;
  note?: string | undefined;
  at?: Place | undefined;
  /** Of `at`. */
  evidence?: Evidence | undefined;
  /** 1 for a row that belongs to the one above it. */
  depth?: number;
}

export interface Listing {
  /** What the rows are, or why there are none. */
  summary?: string | undefined;
  rows: Row[];
}

/** `all` asks for what is otherwise left out as noise. */
export type Lister = (inquiry: Inquiry, control: ControlFacts, all: boolean) => Promise<Listing>;

export type Cited = Pick<Row, "at" | "evidence">;

export function cite(
  declaration: Pick<Declaration, "file" | "element" | "evidence"> | undefined,
  line?: number,
): Cited {
  if (!declaration) return {};
  const { file, element, evidence } = declaration;
  return { at: { path: file.path, line: line ?? element.line, hash: file.hash }, evidence };
}

/** A place in the same file as the one before it is given as ":line", and only evidence below `runtime` is spelled out. */
export function formatRows(rows: Row[]): string[] {
  let lastPath: string | undefined;
  return rows.map(({ name, value, note, at, evidence, depth = 0 }) => {
    const place = at && `${at.path === lastPath ? "" : printable(at.path)}:${at.line}`;
    lastPath = at?.path ?? lastPath;
    const columns = [
      value === undefined ? name : `${name} = ${value}`,
      note,
      place,
      at && evidence !== "runtime" && evidence,
    ];
    return "  ".repeat(depth + 1) + columns.filter(Boolean).join("  ");
  });
}

/** Finding a row's line may start a search of the workspace, and a section has hundreds of rows. */
export async function mapInTurn<Item, Mapped>(items: Item[], map: (item: Item) => Promise<Mapped>): Promise<Mapped[]> {
  const mapped: Mapped[] = [];
  for (const item of items) mapped.push(await map(item));
  return mapped;
}
