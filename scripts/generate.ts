import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../src/base/installation.ts";
import { generatedFiles } from "./generate/files.ts";

for (const [path, render] of Object.entries(generatedFiles)) writeFileSync(join(packageRoot, path), render());
