import { execa } from "execa";
import { messageOf, systemErrorCode } from "../base/errors.ts";
import { packageRoot } from "../base/installation.ts";
import type { Job } from "../base/job.ts";
import { excerpt } from "../base/text.ts";
import { ripgrepPath } from "../workspace/ripgrep.ts";

const PROBE_TIMEOUT_MS = 5000;

export interface Probe {
  name: string;
  found: boolean;
  detail: string;
}

/** What this machine has of the programs that tools lean on. */
export function probeMachine(job: Job): Promise<Probe[]> {
  const probe = (name: string, program: string, args: string[], wanted: RegExp): Promise<Probe> =>
    probeProgram(name, program, args, wanted, job);
  return Promise.all([
    probe(".NET SDKs", "dotnet", ["--list-sdks"], /^(\d\S+)/gm),
    probe(".NET runtimes", "dotnet", ["--list-runtimes"], /^Microsoft\.NETCore\.App (\S+)/gm),
    probe("git", "git", ["--version"], /^git version (\S+)/g),
    ripgrepPath().then(
      (path) => probe("ripgrep", path, ["--version"], /^ripgrep (\S+)/g),
      (error: unknown) => ({ name: "ripgrep", found: false, detail: messageOf(error) }),
    ),
    // Xvfb has no version flag, and only X11 and Wayland name their display in the environment.
    ...(process.platform === "linux" ? [probeDisplay(), probe("Xvfb", "Xvfb", ["-help"], /^use: /gm)] : []),
  ]);
}

/** The program counts as found if `wanted` matches what it prints; the first group, if any, is a version. */
async function probeProgram(name: string, program: string, args: string[], wanted: RegExp, job: Job): Promise<Probe> {
  // Not in the workspace, because Windows looks for programs in the current folder first.
  const result = await execa(program, args, {
    cwd: packageRoot,
    stdin: "ignore",
    all: true,
    reject: false,
    timeout: PROBE_TIMEOUT_MS,
    cancelSignal: job.signal,
    killSignal: "SIGKILL",
  });
  const versions = [...(result.all ?? "").matchAll(wanted)].map((match) => match[1] ?? "installed");
  if (versions.length > 0) return { name, found: true, detail: versions.join(", ") };
  if (result.timedOut) return { name, found: false, detail: `no answer within ${PROBE_TIMEOUT_MS / 1000} s` };
  if (systemErrorCode(result) === "ENOENT") return { name, found: false, detail: `${program} is not on PATH` };
  return { name, found: false, detail: excerpt(result.all ?? "") || "none" };
}

function probeDisplay(): Probe {
  const set = ["DISPLAY", "WAYLAND_DISPLAY"].filter((name) => process.env[name]);
  const detail = set.map((name) => `${name}=${process.env[name]}`).join(", ");
  return { name: "display", found: set.length > 0, detail: detail || "neither DISPLAY nor WAYLAND_DISPLAY is set" };
}
