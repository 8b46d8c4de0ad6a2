import { SightlineError } from "../base/errors.ts";
import type { Job } from "../base/job.ts";
import { quote } from "../base/text.ts";
import { resolvePath } from "./boundary.ts";
import { globTest } from "./globs.ts";
import { below } from "./paths.ts";
import { Walk } from "./walk.ts";

export interface FileFilter {
  under?: string | undefined;
  /** Read from `under`, or from the root when they start with `under`. */
  globs?: string[] | undefined;
}

export interface FileList {
  paths: string[];
  /** False when the walk was cut short or a folder could not be read. */
  complete: boolean;
}

export async function listFiles(root: string, { under = ".", globs = [] }: FileFilter, job: Job): Promise<FileList> {
  const { relative: folder, stats } = await resolvePath(root, under);
  if (!stats.isDirectory()) {
    throw new SightlineError("invalid_argument", `${quote(folder)} is not a folder.`, "Open a file with read.");
  }
  const matches = globTest(globs.map((glob) => (folder === "." ? glob : fromFolder(folder, glob))));
  const walk = new Walk(root, { folders: [folder], includes: (path) => matches(below(folder, path) ?? path) }, job);
  const found = await Promise.all([walk.paths(["--files"]), walk.trackedDespiteRules()]);
  return { paths: [...new Set(found.flat())].sort(), complete: walk.complete && walk.unreadable.size === 0 };
}

function fromFolder(folder: string, glob: string): string {
  const rest = below(folder, glob);
  return rest === undefined ? glob : `/${rest}`;
}
