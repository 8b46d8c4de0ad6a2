import type { Readable } from "node:stream";
import { MAX_CRASH_LINES } from "../app-exited.ts";

const MAX_LINE_CHARACTERS = 2_000;

/** How the runtime and its host open a fatal report. Only the matched text is kept, never a message after it. */
const OPENINGS = [
  /^Unhandled exception\.( [\w.+`]+Exception\b)?/,
  /^(Stack overflow|Out of memory|Process terminated|Fatal error)\./,
  /^You must install (or update )?\.NET to run this application\./,
];
const DETAILS = [
  /^ ---> [\w.+`]+Exception\b/,
  /^ {3}at [\p{L}\w+<>`|$![\],]+\.[\p{L}\w.+<>`|$![\],=\- ]+(?=\()/u,
  /^Framework: '[\w.]+', version '[\w.-]+'/,
];
const FRAME_PLACE = / in (?:[A-Za-z]:)?[\\/].*\.\w+:line \d+$/;
const MISSING_LIBRARY = /DllNotFoundException: (Unable to load (?:shared library|DLL) '[\w.+-]+')/;

/** Drains an app's stderr. That may hold the user's secrets, so all is dropped but the runtime's own fixed wording. */
export class StderrFacts {
  lines: string[] = [];
  couldNotOpenDisplay = false;

  constructor(stderr: Readable | null) {
    let unfinished = "";
    stderr?.setEncoding("utf8").on("data", (chunk: string) => {
      const lines = (unfinished + chunk).split(/\r?\n/).map((line) => line.slice(0, MAX_LINE_CHARACTERS));
      unfinished = lines.pop() ?? "";
      for (const line of lines) this.#read(line);
    });
  }

  get lacksRuntime(): boolean {
    return this.lines[0]?.startsWith("You must install") ?? false;
  }

  #read(line: string): void {
    this.couldNotOpenDisplay ||= line.includes("XOpenDisplay failed");
    const opening = firstMatch(OPENINGS, line);
    const detail = this.lines.length > 0 && firstMatch(DETAILS, line);
    if (opening) this.lines = [opening];
    if (this.lines.length === 0 || this.lines.length >= MAX_CRASH_LINES) return;
    const fact = MISSING_LIBRARY.exec(line)?.[1] ?? (detail && detail + (FRAME_PLACE.exec(line)?.[0] ?? ""));
    if (fact && fact !== this.lines.at(-1)) this.lines.push(fact);
  }
}

function firstMatch(patterns: RegExp[], line: string): string | undefined {
  return patterns.map((pattern) => pattern.exec(line)?.[0]).find((match) => match !== undefined);
}
