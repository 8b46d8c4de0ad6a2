import { lstat } from "node:fs/promises";
import { join } from "node:path";
import { type ProcessFacts, targetOf } from "./facts.ts";

/** Temp folders are shared, so a socket that another user put there does not count. */
export async function diagnosticsSocket(tempFolder: string, facts: ProcessFacts): Promise<string | undefined> {
  const path = join(tempFolder, `dotnet-diagnostic-${targetOf(facts)}-socket`);
  const entry = await lstat(path).catch(() => undefined);
  return entry?.isSocket() && entry.uid === process.geteuid?.() ? path : undefined;
}
