import { tmpdir } from "node:os";
import { isAbsolute } from "node:path";
import { execa } from "execa";
import type { LoadedFile, ProcessFacts, ProcessTable } from "./facts.ts";
import { diagnosticsSocket } from "./unix-socket.ts";

const ROW = /^\s*(\d+)\s+(\d+)\s+(-?\d+)\s+(\S+)\s+(\w{3} \w{3} +\d+ [\d:]{8} \d{4})\s+(.*)$/gm;

export const macProcesses: ProcessTable = {
  all: () => list(["-A"]),

  async find(pid) {
    const [facts] = await list(["-p", String(pid)]);
    if (!facts?.mine || facts.executable) return facts;
    // ps repeats the name that the program was started by, which may be relative. Its first mapping is exact.
    return { ...facts, executable: (await loadedFiles(pid))[0]?.path };
  },

  loadedFiles,

  // The temp folder is per user here, and a client may start this server without TMPDIR.
  async diagnosticsAddress(facts) {
    userTempFolder ??= output("/usr/bin/getconf", ["DARWIN_USER_TEMP_DIR"]);
    for (const folder of [await userTempFolder, tmpdir(), "/tmp"]) {
      const socket = await diagnosticsSocket(folder, facts);
      if (socket) return socket;
    }
    return undefined;
  },

  // A sandboxed app has a temp folder of its own, so it is refused for having no diagnostics socket.
  sees: async () => true,
  namespace: async () => "macos",
};

let userTempFolder: Promise<string> | undefined;

async function list(selection: string[]): Promise<ProcessFacts[]> {
  // Only the last column may hold spaces, and there are two such columns.
  const [rows, commands] = await Promise.all([
    output("/bin/ps", [...selection, "-ww", "-o", "pid=,ppid=,uid=,state=,lstart=,comm="]),
    output("/bin/ps", [...selection, "-ww", "-o", "pid=,args="]),
  ]);
  const commandLines = new Map([...commands.matchAll(/^\s*(\d+) (.*)$/gm)].map(([, pid, args]) => [pid, args]));
  return [...rows.matchAll(ROW)]
    .filter(([, , , , state]) => !state?.startsWith("Z"))
    .map(([, pid, parentPid, uid, , started, program = ""]) => ({
      pid: Number(pid),
      parentPid: Number(parentPid),
      startTime: String(Date.parse(`${started} UTC`) / 1000),
      mine: Number(uid) === process.geteuid?.(),
      executable: isAbsolute(program) ? program : undefined,
      commandLine: commandLines.get(pid) ?? "",
    }));
}

async function loadedFiles(pid: number): Promise<LoadedFile[]> {
  const fields = await output("/usr/sbin/lsof", ["-n", "-P", "-Fn", "-p", String(pid), "-a", "-d", "^cwd"]);
  return (fields.match(/(?<=^n)\/.*$/gm) ?? []).map((path) => ({ path, stale: false }));
}

async function output(program: string, args: string[]): Promise<string> {
  const env = { TZ: "UTC", LC_ALL: "en_US.UTF-8" };
  const result = await execa(program, args, { env, reject: false, timeout: 5_000 });
  // Both ps and lsof exit with 1 when nothing matches.
  if (result.exitCode !== 0 && result.exitCode !== 1) throw new Error(`${program} did not run to its end`);
  return result.stdout;
}
