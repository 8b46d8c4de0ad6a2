export interface ProcessFacts {
  pid: number;
  parentPid: number;
  /** Digits that tell this process from an earlier one with the same pid. On Unix, the .NET runtime's own key. */
  startTime: string;
  /** Runs as the same user as this server. */
  mine: boolean;
  /** Absent when the system will not tell. */
  executable: string | undefined;
  /** May hold secrets: it serves to find the entry assembly and is never shown. */
  commandLine: string;
  /** The main window's title. Only Windows tells. */
  title?: string | undefined;
}

export interface LoadedFile {
  path: string;
  /** Removed or replaced on disk since it was loaded, where the system tells. */
  stale: boolean;
}

/** What one operating system says about its processes. A lookup that fails throws; it never reports a death. */
export interface ProcessTable {
  all(): Promise<ProcessFacts[]>;
  /** Undefined once the process has exited. */
  find(pid: number): Promise<ProcessFacts | undefined>;
  loadedFiles(pid: number): Promise<LoadedFile[]>;
  /** Where the process's .NET runtime listens, if it has one and diagnostics are on. */
  diagnosticsAddress(facts: ProcessFacts): Promise<string | undefined>;
  /** Whether `path` leads to the same file for that process as for this one. */
  sees(pid: number, path: string): Promise<boolean>;
  /** Names the set of processes that pids refer to here. */
  namespace(): Promise<string>;
}

/** An id that cannot come to mean another process, as a pid can. */
export function targetOf({ pid, startTime }: Pick<ProcessFacts, "pid" | "startTime">): string {
  return `${pid}-${startTime}`;
}
