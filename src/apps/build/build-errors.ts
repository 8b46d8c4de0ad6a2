import { dirname, isAbsolute, resolve } from "node:path";
import { SightlineError } from "../../base/errors.ts";
import { count, excerpt, printable } from "../../base/text.ts";

export const MAX_BUILD_ERRORS = 15;

/** MSBuild's canonical form: `origin(line,column): subcategory error CODE: text [project]`. */
const ERROR_LINE = /^\s*(?:(.+?)(?:\((\d+)[\d,-]*\))? ?: )?(?:[\w ]+ )?error ?(\w*) ?: (.*)$/;
const PROJECT_SUFFIX = / \[((?:[A-Za-z]:)?[\\/].*proj)(?:::.*)?\]$/;
/** NuGet quotes feed addresses, which may carry a password or a token. */
const URL_SECRETS = /(?<=:\/\/)[^\s/@]+(?=@)|(?<=:\/\/[^\s?]{1,500}\?)[^\s'"]+/g;

/** `show` turns an absolute path into the form that answers use. */
export function buildFailed(project: string, output: string, show: (path: string) => string): SightlineError {
  const lines = output.split(/\r?\n/).map((line) => line.slice(0, 2_000).replace(URL_SECRETS, "<secret>"));
  const errors = [...new Set(lines.flatMap((line) => describeError(line, project, show) ?? []))];
  const name = printable(show(project));
  if (errors.length === 0) {
    const said = lines.filter((line) => line.trim()).map((line) => excerpt(line, 300));
    const nextStep = "Run dotnet build on it to see why.";
    return new SightlineError("build_failed", `${name} did not build.`, nextStep, said.slice(0, MAX_BUILD_ERRORS));
  }
  const hidden = errors.length - MAX_BUILD_ERRORS;
  return new SightlineError(
    "build_failed",
    `${name} did not build: ${count(errors.length, "error")}.`,
    `Fix ${errors.length === 1 ? "it" : "them"} and launch again.`,
    [...errors.slice(0, MAX_BUILD_ERRORS), ...(hidden > 0 ? [`… and ${count(hidden, "more error")}`] : [])],
  );
}

function describeError(line: string, project: string, show: (path: string) => string): string | undefined {
  const [, origin, lineNumber, code, text] = ERROR_LINE.exec(line.replace(PROJECT_SUFFIX, "")) ?? [];
  if (text === undefined) return undefined;
  const owner = PROJECT_SUFFIX.exec(line)?.[1] ?? project;
  // An origin with no line may be a tool's name, such as CSC.
  const file = origin && (lineNumber || isAbsolute(origin)) ? resolve(dirname(owner), origin) : owner;
  const place = printable(show(file)) + (lineNumber ? `:${lineNumber}` : "");
  return `${place} ${code ? `${code}: ` : ""}${excerpt(text, 300)}`;
}
