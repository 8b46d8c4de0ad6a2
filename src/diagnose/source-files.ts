import { stat } from "node:fs/promises";
import { join, posix } from "node:path";
import type { Job } from "../base/job.ts";
import { CSHARP_GLOBS, XAML_GLOBS } from "../code/sources.ts";
import type { Workspace } from "../workspace/workspace.ts";

const GLOBS = [...CSHARP_GLOBS, ...XAML_GLOBS, "**/*.csproj"];
const OUTPUT_FOLDER = /(^|\/)(bin|obj)\//;
/** With more folders than this, listing them again is quicker than asking each for its time. */
const MAX_WATCHED_FOLDERS = 500;
/** A file system may round times down by this much. */
const CLOCK_SLACK_MS = 2_000;

const listings = new WeakMap<Workspace, { paths: string[]; folders: string[]; at: number }>();

/** The workspace's C#, XAML and project files. Adding or removing one changes its folder's time, so a listing is reused until then. */
export async function sourceFiles(workspace: Workspace, job: Job): Promise<string[]> {
  const last = listings.get(workspace);
  if (last && last.folders.length <= MAX_WATCHED_FOLDERS) {
    const times = await Promise.all(
      last.folders.map((folder) => stat(join(workspace.root, folder)).catch(() => undefined)),
    );
    if (times.every((time) => time && time.ctimeMs < last.at - CLOCK_SLACK_MS)) return last.paths;
  }
  const at = Date.now();
  const paths = (await workspace.files({ globs: GLOBS }, job)).paths.filter((path) => !OUTPUT_FOLDER.test(path));
  const folders = new Set(["."]);
  for (const path of paths) {
    for (let folder = posix.dirname(path); !folders.has(folder); folder = posix.dirname(folder)) folders.add(folder);
  }
  listings.set(workspace, { paths, folders: [...folders], at });
  return paths;
}
