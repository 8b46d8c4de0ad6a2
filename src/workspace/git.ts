import { existsSync } from "node:fs";
import { lstat, realpath } from "node:fs/promises";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { packageRoot } from "../base/installation.ts";
import type { Job } from "../base/job.ts";

export function isInRepository(folder: string): boolean {
  return existsSync(join(folder, ".git")) || (dirname(folder) !== folder && isInRepository(dirname(folder)));
}

/** Files that git tracks although a rule ignores them, which ripgrep cannot know. Without git there are none. */
export async function trackedDespiteRules(root: string, job: Job): Promise<string[]> {
  if (!isInRepository(root)) return [];
  // A repository's fsmonitor setting is a command, and Windows looks for programs in the current folder first.
  const { stdout, failed } = await execa(
    "git",
    ["-C", root, "-c", "core.fsmonitor=false", "ls-files", "-z", "--cached", "--ignored", "--exclude-standard"],
    { cwd: packageRoot, stdin: "ignore", reject: false, cancelSignal: job.signal },
  );
  const paths = failed ? [] : stdout.split("\0").slice(0, -1);
  const present = await Promise.all(paths.map((path) => isPlainFile(join(root, path))));
  return paths.filter((_, index) => present[index]);
}

async function isPlainFile(path: string): Promise<boolean> {
  try {
    return (await lstat(path)).isFile() && (await realpath(path)) === path;
  } catch {
    // The index still holds files that were deleted.
    return false;
  }
}
