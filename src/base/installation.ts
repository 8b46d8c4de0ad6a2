import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const here = dirname(fileURLToPath(import.meta.url));

/** This module runs from `src/base/` under the tests and from `dist/` once bundled. */
export const packageRoot: string = import.meta.url.endsWith(".ts") ? join(here, "..", "..") : join(here, "..");

/** A file that the build puts in `dist/`. */
export function shippedFile(...segments: string[]): string {
  return join(packageRoot, "dist", ...segments);
}

export const version: string = JSON.parse(readFileSync(join(packageRoot, "package.json"), "utf8")).version;
