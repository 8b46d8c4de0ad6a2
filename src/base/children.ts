// Child processes that cannot outlive the server, however it ends.
import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { delimiter, join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { execa } from "execa";

/** How long a process has between SIGTERM and SIGKILL. */
const GRACE_TENTHS_OF_A_SECOND = 20;
/** A descendant can hold the output pipes open long after the child has gone. */
const LAST_OUTPUT_MS = 250;
const GROUP_POLL_MS = 500;

/** Reads a group id, then waits. A second line releases it; end of input means that the group must go. */
const WATCHER = `
read group || exit
read released && exit
kill -s TERM -- "-$group" || exit
tenths=0
while [ $tenths -lt ${GRACE_TENTHS_OF_A_SECOND} ]; do
  kill -s 0 -- "-$group" || exit
  sleep 0.1
  tenths=$((tenths + 1))
done
kill -s KILL -- "-$group"
`;

export interface Exit {
  code: number | null;
  signal: NodeJS.Signals | null;
}

export interface Child {
  pid: number;
  process: ChildProcess;
  /** Settles once the child has exited and its last output has been read. */
  exited: Promise<Exit>;
  /** Ends the child and its descendants, frozen or not. */
  end(): Promise<void>;
}

export type ChildOptions = Pick<SpawnOptions, "cwd" | "env" | "stdio" | "windowsHide">;

/** Rejects with the system's error, such as ENOENT, if the program cannot be started. */
export async function startChild(program: string, args: string[], options: ChildOptions): Promise<Child> {
  const watcher = process.platform === "win32" ? undefined : await startWatcher();
  try {
    // On Windows, libuv puts a child that is not detached in a job object, which dies with this process.
    const child = spawn(program, args, { stdio: ["ignore", "pipe", "pipe"], ...options, detached: !!watcher });
    const { pid } = child;
    if (pid === undefined) throw (await once(child, "error"))[0];
    const exited = exitOf(child);
    const endTree = watcher ? watchGroup(watcher, pid, exited) : () => endWindowsTree(child);
    const end = async (): Promise<void> => {
      await endTree();
      await exited;
    };
    return { pid, process: child, exited, end };
  } catch (error) {
    watcher?.stdin?.end();
    throw error;
  }
}

async function startWatcher(): Promise<ChildProcess> {
  const watcher = spawn("/bin/sh", ["-c", WATCHER, "sightline-watcher"], {
    cwd: "/",
    env: { PATH: ["/usr/bin", "/bin", process.env.PATH].join(delimiter) },
    // Its own session keeps it clear of a signal sent to the server's whole group.
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  await once(watcher, "spawn");
  return watcher;
}

function watchGroup(watcher: ChildProcess, group: number, leaderExited: Promise<Exit>): () => Promise<void> {
  const watcherExited = once(watcher, "exit");
  let watching = true;
  const stopWatching = (lastLine: string): void => {
    if (watching) watcher.stdin?.end(lastLine);
    watching = false;
  };
  watcher.stdin?.on("error", () => stopWatching("")).write(`${group}\n`);

  // The system may reuse the id of an empty group, so the watcher must forget it by then.
  void leaderExited.then(async () => {
    while (watching && signalGroup(group, 0)) await delay(GROUP_POLL_MS, undefined, { ref: false });
    stopWatching("\n");
  });

  return async () => {
    // Someone else may have ended the watcher.
    if (watching && watcher.signalCode !== null) signalGroup(group, "SIGKILL");
    stopWatching("");
    await watcherExited;
  };
}

function signalGroup(group: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-group, signal);
  } catch {
    return false;
  }
}

async function endWindowsTree(child: ChildProcess): Promise<void> {
  if (child.exitCode !== null || child.signalCode !== null) return;
  const taskkill = join(process.env.SystemRoot ?? "C:\\Windows", "System32", "taskkill.exe");
  await execa(taskkill, ["/pid", String(child.pid), "/t", "/f"], { reject: false, timeout: 5_000 });
  child.kill();
}

function exitOf(child: ChildProcess): Promise<Exit> {
  return new Promise((resolve) => {
    child.once("exit", (code, signal) => setTimeout(resolve, LAST_OUTPUT_MS, { code, signal }));
    child.once("close", (code, signal) => resolve({ code, signal }));
  });
}
