import { SightlineError } from "../base/errors.ts";
import { packageRoot } from "../base/installation.ts";
import type { Job } from "../base/job.ts";
import { excerpt } from "../base/text.ts";
import { ripgrep } from "./ripgrep.ts";
import { linesOf, type TextFile } from "./text-files.ts";

export interface Pattern {
  query: string;
  regex: boolean;
  caseSensitive: boolean;
}

export interface LineMatch {
  file: TextFile;
  line: number;
  text: string;
  /** Where in `text` the first match starts. */
  index: number;
}

export function patternFlags({ query, regex, caseSensitive }: Pattern): string[] {
  // An accent can be part of its letter or follow it, and the two look the same.
  const spellings = new Set(regex ? [query] : [query, query.normalize("NFC"), query.normalize("NFD")]);
  return [
    ...(regex ? ["--crlf"] : ["--fixed-strings"]),
    caseSensitive ? "--case-sensitive" : "--ignore-case",
    ...[...spellings].map((spelling) => `--regexp=${spelling}`),
  ];
}

export async function checkPattern(pattern: Pattern, job: Job): Promise<void> {
  if (/[\0\r\n]/.test(pattern.query)) {
    throw new SightlineError("invalid_argument", "The query holds a line break or NUL.", "Search for one line of it.");
  }
  if (!pattern.regex) return;
  const { stderr } = await ripgrep(packageRoot, [...patternFlags(pattern), "-"], job);
  if (!stderr) return;
  const fault = /^error: (.+)/m.exec(stderr)?.[1] ?? /^rg: (.+)/.exec(stderr)?.[1] ?? stderr;
  const nextStep = "Use Rust's regex syntax, within one line, or leave regex out to search for the text as it is.";
  throw new SightlineError("invalid_argument", `The query is not a usable regex: ${excerpt(fault)}.`, nextStep);
}

/** Matches decoded text with the engine that matches the disk, so that a query means one thing in every encoding. */
export async function matchLines(files: TextFile[], pattern: Pattern, job: Job, most?: number): Promise<LineMatch[]> {
  const parts = files.map((file) => ({ file, lines: linesOf(file.text) })).filter(({ lines }) => lines.length > 0);
  if (parts.length === 0) return [];
  const input = parts.map(({ lines }) => `${lines.join("\n")}\n`).join("");
  const flags = [
    "--text",
    "--line-number",
    "--column",
    "--max-columns=1",
    "--encoding=none",
    ...(most ? [`-m${most}`] : []),
  ];
  const { stdout, complete } = await ripgrep(packageRoot, [...flags, ...patternFlags(pattern), "-"], job, input);
  if (!complete) {
    throw new SightlineError("limit_exceeded", "Too many lines match to go through.", "Narrow the query or the paths.");
  }

  const positions = [...stdout.matchAll(/^(\d+):(\d*)/gm)].map(([, line, column]) => ({
    line: Number(line),
    byte: Number(column || 1) - 1,
  }));
  const matches: LineMatch[] = [];
  let linesBefore = 0;
  for (const { file, lines } of parts) {
    for (
      let at = positions[matches.length];
      at && at.line <= linesBefore + lines.length;
      at = positions[matches.length]
    ) {
      const line = at.line - linesBefore;
      const text = lines[line - 1] ?? "";
      matches.push({ file, line, text, index: Buffer.from(text).toString("utf8", 0, at.byte).length });
    }
    linesBefore += lines.length;
  }
  return matches;
}
