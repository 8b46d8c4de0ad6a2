// Makes a fresh clone ready. Plain JavaScript with no imports from packages, since it runs before they exist.
import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

/** @param {string} path */
const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** @param {string[]} args */
function node(...args) {
  const { status } = spawnSync(process.execPath, args, { stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

if (modified("node_modules/.package-lock.json") < modified("package-lock.json")) {
  // npm's own script, since `npm` is a .cmd shim on Windows and cannot be spawned without a shell.
  const npm = process.env.npm_execpath;
  if (!npm) throw new Error("Run this through npm: npm run build");
  node(npm, "ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund");
}
node("node_modules/tsx/dist/cli.mjs", "scripts/build.ts");
