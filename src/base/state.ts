import { join, resolve } from "node:path";
import envPaths from "env-paths";

/** A path in the per-user state folder. */
export function statePath(...segments: string[]): string {
  const paths = envPaths("sightline", { suffix: "" });
  // On Linux, `log` is the folder that follows XDG_STATE_HOME.
  const usual = process.platform === "linux" ? paths.log : paths.data;
  return join(resolve(process.env.SIGHTLINE_HOME || usual), ...segments);
}
