import { z } from "zod";
import { SightlineError } from "../../base/errors.ts";
import { count, formatNumber, printable } from "../../base/text.ts";
import { MIN_ANSWER_BYTES } from "../budget.ts";
import { defineTool, type Tool } from "../tool.ts";
import { type FollowUp, followUp, formatFollowUp } from "./follow-up.ts";
import { type Passage, readPassage, shareLines } from "./passage.ts";

const MAX_PATHS = 50;
const BYTES_PER_TOKEN = 4;

interface Reading {
  maxTokens?: number | undefined;
  column?: number | undefined;
  files: Passage[];
  failed: { path: string; error: string }[];
  leftOut?: { lines: number; files: number; next: FollowUp };
}

export const read: Tool = defineTool({
  name: "read",
  description: "Read text files as numbered lines. Several files share the budget.",
  readOnly: true,
  input: {
    paths: z.array(z.string().min(1)).min(1).max(MAX_PATHS).describe("Such as a.cs or a.cs:10-40; at most 50"),
    maxTokens: z
      .int()
      .min(MIN_ANSWER_BYTES / BYTES_PER_TOKEN)
      .optional()
      .describe("125 to 5000; default 2000"),
    column: z.int().min(1).optional().describe("Where to start in long lines"),
  },
  async run({ paths, maxTokens, column }, call): Promise<Reading> {
    const reading: Reading = { maxTokens, column, files: [], failed: [] };
    const requests = new Set(paths);
    for (const path of requests) {
      call.signal.throwIfAborted();
      try {
        reading.files.push(await readPassage(call.workspace, path, column ?? 1));
      } catch (error) {
        if (!(error instanceof SightlineError)) throw error;
        if (reading.failed.length === requests.size - 1) throw withOthers(error, reading.failed);
        reading.failed.push({ path, error: error.message });
      }
    }
    return noteLeftOut(reading);
  },
  format,
  budget: ({ maxTokens }) => maxTokens && maxTokens * BYTES_PER_TOKEN,
  trim: {
    count: ({ files }) => sum(files.map(({ lines }) => lines.length)),
    keep: (reading, amount) => noteLeftOut({ ...reading, files: shareLines(reading.files, amount) }),
  },
});

function withOthers({ code, reason, nextStep }: SightlineError, others: Reading["failed"]): SightlineError {
  return new SightlineError(
    code,
    reason,
    nextStep,
    others.map(({ error }) => error),
  );
}

function noteLeftOut(reading: Reading): Reading {
  const unfinished = reading.files.filter((file) => lastShown(file) < file.askedTo);
  if (unfinished.length === 0) return reading;
  const paths = unfinished.map((file) => `${file.path}:${lastShown(file) + 1}-${file.askedTo}`);
  const shown = sum(reading.files.map(({ lines }) => lines.length));
  const leftOut = {
    lines: sum(unfinished.map((file) => file.askedTo - lastShown(file))),
    files: unfinished.length,
    next: followUp("read", { paths, column: reading.column }, shown),
  };
  return { ...reading, files: reading.files.filter((file) => file.lines.length > 0 || file.totalLines === 0), leftOut };
}

function format({ column, files, failed, leftOut }: Reading): string {
  const lines = [...files.flatMap((file) => formatPassage(file, column ?? 1)), ...failed.map(({ error }) => error)];
  if (leftOut) {
    lines.push(
      `… ${count(leftOut.lines, "more line")} of ${count(leftOut.files, "file")}: ${formatFollowUp(leftOut.next)}`,
    );
  }
  return lines.map(printable).join("\n");
}

function formatPassage(file: Passage, column: number): string[] {
  const heading = [
    file.path,
    file.totalLines === 0 ? "empty" : `lines ${file.from}-${lastShown(file)} of ${formatNumber(file.totalLines)}`,
    column > 1 && `from column ${column}`,
    `hash ${file.hash}`,
    file.guessedEncoding && `encoding guessed as ${file.guessedEncoding} (see --encoding)`,
  ];
  const numbered = file.lines.flatMap((text, index) => {
    const line = file.from + index;
    const rest = file.clipped.find((clipped) => clipped.line === line);
    if (!rest) return `${line}\t${text}`;
    const next = { tool: "read", arguments: { paths: [`${file.path}:${line}`], column: rest.column } };
    return [`${line}\t${text}`, `… line ${line} goes on: ${formatFollowUp(next)}`];
  });
  return [heading.filter(Boolean).join(" · "), ...numbered];
}

function lastShown({ from, lines }: Passage): number {
  return from + lines.length - 1;
}

function sum(amounts: number[]): number {
  return amounts.reduce((total, amount) => total + amount, 0);
}
