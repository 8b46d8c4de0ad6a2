import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packageRoot } from "../../src/base/installation.ts";
import { LAYERS, layerBreaches } from "./layers.ts";

const src = join(packageRoot, "src");
const sources = Object.fromEntries(
  readdirSync(src, { recursive: true, encoding: "utf8" })
    .filter((path) => /\.[cm]?[jt]sx?$/.test(path))
    .map((path) => [path.replaceAll("\\", "/"), readFileSync(join(src, path), "utf8")]),
);

test("imports point down, ui and code are strangers, and only mcp knows the SDK", () => {
  expect(layerBreaches(sources)).toEqual([]);
});

test("the layer table names exactly the folders of src", () => {
  const folders = new Set(Object.keys(sources).map((path) => path.split("/")[0]));
  expect(LAYERS.flat().sort()).toEqual([...folders].sort());
});

test.each([
  ["base/x.ts", 'import { a } from "../tools/a.ts";', "imports up from tools"],
  ["base/x.ts", 'import type {\n  A,\n} from "../tools/a.ts";', "imports up from tools"],
  ["base/x.ts", 'type A = import("../tools/a.ts").A;', "imports up from tools"],
  ["base/x.ts", 'await import(\n  "../tools/a.ts"\n);', "imports up from tools"],
  ["base/x.ts", "import '../tools/a.ts';", "imports up from tools"],
  ["code/deep/x.ts", 'export * from "../../apps/a.ts";', "imports up from apps"],
  ["ui/x.ts", 'import { a } from "../code/a.ts";', "imports sideways from code"],
  ["code/x.ts", 'import type { A } from "../ui/a.ts";', "imports sideways from ui"],
  ["tools/x.ts", 'import type { A } from "@modelcontextprotocol/server/stdio";', "imports the MCP SDK"],
  ["cli/x.ts", 'import { a } from "../../scripts/a.ts";', "imports ../../scripts/a.ts, which is in no layer"],
  ["cli/x.ts", "await import(name);", "computes an import, which cannot be checked"],
  ["utils/x.ts", "", "is in no layer"],
])("a breach planted in %s is caught: %j", (path, text, breach) => {
  expect(layerBreaches({ [path]: text })).toEqual([`${path} ${breach}`]);
});
