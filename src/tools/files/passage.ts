import { SightlineError } from "../../base/errors.ts";
import { count, quote } from "../../base/text.ts";
import { linesOf } from "../../workspace/text-files.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { MAX_ANSWER_BYTES } from "../budget.ts";

/** At six bytes for an escaped character, one such line still fits the largest budget. */
const MAX_LINE_LENGTH = 2000;

/** Neighbouring lines of one file. */
export interface Passage {
  path: string;
  hash: string;
  guessedEncoding?: string | undefined;
  totalLines: number;
  /** The number of the first of `lines`. */
  from: number;
  /** The last line that was asked for and exists, whether or not it is among `lines`. */
  askedTo: number;
  lines: string[];
  /** Long lines, each with the column at which its rest starts. */
  clipped: { line: number; column: number }[];
}

/** Reads "a.cs", "a.cs:10", "a.cs:10-40" or "a.cs:10-", up to what the largest answer could hold. */
export async function readPassage(workspace: Workspace, request: string, column: number): Promise<Passage> {
  const [, path = request, first, dash, last] = /^(.+):(\d+)(-(\d+)?)?$/s.exec(request) ?? [];
  const from = Number(first ?? 1);
  const to = first && !dash ? from : Number(last ?? Number.POSITIVE_INFINITY);
  if (from < 1 || to < from) {
    const nextStep = "Lines count from 1, and the first comes first: a.cs:10-40.";
    throw new SightlineError("invalid_argument", `${quote(request)} is not a range of lines.`, nextStep);
  }
  const file = await workspace.readText(path);
  const all = linesOf(file.text);
  if (from > Math.max(all.length, 1)) {
    const reason = `${quote(file.path)} has ${count(all.length, "line")}, so none is numbered ${first}.`;
    throw new SightlineError("invalid_argument", reason, "Ask for earlier lines.");
  }

  const passage: Passage = {
    path: file.path,
    hash: file.hash,
    guessedEncoding: file.guessed ? file.encoding : undefined,
    totalLines: all.length,
    from,
    askedTo: Math.min(to, all.length),
    lines: [],
    clipped: [],
  };
  for (let line = from, size = 0; line <= passage.askedTo && size <= MAX_ANSWER_BYTES; line++) {
    const rest = (all[line - 1] ?? "").slice(column - 1);
    const shown = rest.slice(0, MAX_LINE_LENGTH).replace(/[\ud800-\udbff]$/, "");
    if (shown.length < rest.length) passage.clipped.push({ line, column: column + shown.length });
    passage.lines.push(shown);
    size += costOf(shown);
  }
  return passage;
}

/** Takes `amount` lines in all, so that each passage gets an equal share of the room and short ones pass on theirs. */
export function shareLines(passages: readonly Passage[], amount: number): Passage[] {
  const turns = passages.flatMap((passage) => {
    let used = 0;
    return passage.lines.map((line) => {
      const turn = { passage, used };
      used += costOf(line);
      return turn;
    });
  });
  const taken = turns.sort((a, b) => a.used - b.used).slice(0, amount);
  return passages.map((passage) => {
    const share = taken.filter((turn) => turn.passage === passage).length;
    const clipped = passage.clipped.filter(({ line }) => line < passage.from + share);
    return { ...passage, lines: passage.lines.slice(0, share), clipped };
  });
}

/** The least that a line takes in an answer, with its number or its quotes. */
function costOf(line: string): number {
  return Buffer.byteLength(line) + 3;
}
