import type { ProcessFacts, ProcessTable } from "./facts.ts";
import { linuxProcesses } from "./linux.ts";
import { macProcesses } from "./macos.ts";
import { windowsProcesses } from "./windows.ts";

const tables: Partial<Record<NodeJS.Platform, ProcessTable>> = { darwin: macProcesses, win32: windowsProcesses };

export const processes: ProcessTable = tables[process.platform] ?? linuxProcesses;

/** False too when the pid now belongs to another process. */
export async function isRunning({ pid, startTime }: Pick<ProcessFacts, "pid" | "startTime">): Promise<boolean> {
  return (await processes.find(pid))?.startTime === startTime;
}

/** This server and the processes above it, such as the editor that hosts it. */
export function ownLineage(all: ProcessFacts[]): Set<number> {
  const byPid = new Map(all.map((facts) => [facts.pid, facts]));
  const lineage = new Set([process.pid]);
  for (let child = byPid.get(process.pid); child; ) {
    const parent = byPid.get(child.parentPid);
    // Windows keeps a dead parent's pid, which a younger process may have taken.
    if (!parent || lineage.has(parent.pid) || BigInt(parent.startTime) > BigInt(child.startTime)) break;
    lineage.add(parent.pid);
    child = parent;
  }
  return lineage;
}
