import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { generatedFiles } from "../../scripts/generate/files.ts";
import { packageRoot } from "../../src/base/installation.ts";

test.each(Object.entries(generatedFiles))("%s is current (if not: npm run generate)", (path, render) => {
  expect(readFileSync(join(packageRoot, path), "utf8")).toBe(render());
});
