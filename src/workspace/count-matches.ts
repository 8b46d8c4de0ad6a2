import { stat } from "node:fs/promises";
import { join } from "node:path";
import PQueue from "p-queue";
import { SightlineError } from "../base/errors.ts";
import type { Job } from "../base/job.ts";
import { checkPattern, matchLines, type Pattern, patternFlags } from "./match-lines.ts";
import { MAX_FILE_BYTES } from "./read-bytes.ts";
import { isSource, SOURCE_GLOB } from "./source-kinds.ts";
import type { TextFile, TextFiles } from "./text-files.ts";
import { type Scope, Walk } from "./walk.ts";

const OPEN_FILES_AT_ONCE = 16;

/** A NUL makes ripgrep pass over a file, and a lone carriage return is no line end to it. */
const MISREAD_SOURCE = [
  "--files-with-matches",
  "--text",
  `--type-add=source:${SOURCE_GLOB}`,
  "--type=source",
  "--regexp=\\x00|\\r.",
];
/** A dot matches only valid UTF-8, so these are the files with a line that is not. */
const NOT_UTF8 = ["--files-with-matches", "--invert-match", "--line-regexp", "--regexp=.*"];

export interface SearchScope extends Scope {
  /** Files asked for by name, which are searched even if git ignores them. */
  files: readonly string[];
}

export interface MatchCounts {
  /** Matching lines by path, sorted. */
  counts: [path: string, lines: number][];
  /** Files that were too large, unreadable, or binary though their name says source. */
  notSearched: string[];
  /** Files in which a query beyond ASCII can miss, because their encoding is a guess. */
  guessed: TextFile[];
  complete: boolean;
}

/** ripgrep counts in the files that it reads rightly, which is nearly all. The others are decoded here first. */
export async function countMatches(
  root: string,
  texts: TextFiles,
  pattern: Pattern,
  scope: SearchScope,
  job: Job,
): Promise<MatchCounts> {
  await checkPattern(pattern, job);
  const walk = new Walk(root, scope, job);
  const beyondAscii = /\P{ASCII}/u.test(pattern.query);
  // The second byte of a GBK or Shift_JIS character can look like ASCII, which fools a very short query.
  const encodingMatters = beyondAscii || pattern.regex || pattern.query.length <= 2;
  const [counts, toDecode] = await Promise.all([
    scope.folders.length > 0 ? walk.counts(patternFlags(pattern)) : new Map<string, number>(),
    scope.folders.length > 0 ? filesToDecode(walk, texts, encodingMatters) : [],
  ]);

  const paths = [...new Set([...scope.files, ...toDecode])].sort();
  const { files, failed } = await readAll(texts, paths, job);
  const tooLarge = await oversized(root, [...counts.keys()]);
  for (const path of [...paths, ...tooLarge]) counts.delete(path);
  for (const { file } of await matchLines(files, pattern, job)) counts.set(file.path, (counts.get(file.path) ?? 0) + 1);

  return {
    counts: [...counts].sort(([a], [b]) => (a < b ? -1 : 1)),
    notSearched: [...new Set([...walk.unreadable, ...failed, ...tooLarge])].sort(),
    guessed: beyondAscii ? files.filter((file) => file.guessed) : [],
    complete: walk.complete,
  };
}

export async function readAll(
  texts: TextFiles,
  paths: readonly string[],
  job: Job,
): Promise<{ files: TextFile[]; failed: string[] }> {
  const read = async (path: string): Promise<TextFile | undefined> => {
    job.signal.throwIfAborted();
    try {
      return await texts.read(path);
    } catch (error) {
      if (error instanceof SightlineError) return undefined;
      throw error;
    }
  };
  const files = await new PQueue({ concurrency: OPEN_FILES_AT_ONCE }).addAll(paths.map((path) => () => read(path)));
  return { files: files.filter((file) => file !== undefined), failed: paths.filter((_, index) => !files[index]) };
}

async function filesToDecode(walk: Walk, texts: TextFiles, encodingMatters: boolean): Promise<string[]> {
  const [misread, legacy, listed, tracked] = await Promise.all([
    walk.paths(MISREAD_SOURCE),
    encodingMatters ? walk.paths(NOT_UTF8) : [],
    encodingMatters && texts.hasEncodingFlags ? walk.paths(["--files"]) : [],
    walk.trackedDespiteRules(),
  ]);
  const flagged = listed.filter((path) => isSource(path) && texts.flaggedEncoding(path));
  return [...misread, ...legacy, ...flagged, ...tracked.filter(isSource)];
}

async function oversized(root: string, paths: string[]): Promise<string[]> {
  const stats = await Promise.all(paths.map((path) => stat(join(root, path)).catch(() => undefined)));
  return paths.filter((_, index) => (stats[index]?.size ?? 0) > MAX_FILE_BYTES);
}
