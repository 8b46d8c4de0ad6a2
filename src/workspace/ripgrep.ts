import { execa } from "execa";
import { messageOf, SightlineError } from "../base/errors.ts";
import type { Job } from "../base/job.ts";
import { excerpt } from "../base/text.ts";

/** About half a million paths. */
const MAX_OUTPUT_CHARACTERS = 50_000_000;
/** A walk stops when this share of the call's time is used, to leave time for answering with what it has. */
const SHARE_OF_DEADLINE = 0.7;

export interface RipgrepOutput {
  stdout: string;
  /** One line for each file or folder that could not be read. */
  stderr: string;
  /** False when time or room ran out; the last record may then be cut. */
  complete: boolean;
}

export async function ripgrepPath(): Promise<string> {
  try {
    return (await import("@vscode/ripgrep")).rgPath;
  } catch (error) {
    const reason = `ripgrep is not installed: ${excerpt(messageOf(error))}`;
    throw new SightlineError("unsupported_capability", reason, "Install Sightline again with optional dependencies.");
  }
}

/** Runs the bundled ripgrep, over `input` if there is any. */
export async function ripgrep(cwd: string, args: readonly string[], job: Job, input = ""): Promise<RipgrepOutput> {
  const result = await execa(await ripgrepPath(), ["--no-config", ...args], {
    cwd,
    input,
    reject: false,
    stripFinalNewline: false,
    maxBuffer: MAX_OUTPUT_CHARACTERS,
    timeout: Math.ceil(job.remainingMs() * SHARE_OF_DEADLINE) + 1,
    cancelSignal: job.signal,
  });
  job.signal.throwIfAborted();
  const complete = !result.timedOut && !result.isMaxBuffer;
  if (complete && result.exitCode === undefined) {
    const reason = `ripgrep did not run: ${excerpt(result.originalMessage || String(result.signal))}.`;
    throw new SightlineError(
      "unsupported_capability",
      reason,
      "Check that the workspace still exists, then call status with deep.",
    );
  }
  return { stdout: result.stdout, stderr: result.stderr, complete };
}
