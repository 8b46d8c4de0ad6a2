import PQueue from "p-queue";
import { runJob } from "../../base/job.ts";
import { printable } from "../../base/text.ts";
import type { Opener } from "../app.ts";
import { type BuildRequest, buildProject } from "./build.ts";

export const BUILD_DEADLINE_MS = 15 * 60_000;
const PROGRESS_EVERY_MS = 2_000;

/** Runs a server's builds. Two builds of one project would fight over its obj/ folder, so they take turns. */
export class Builder {
  readonly #queues = new Map<string, PQueue>();

  /** Resolves to the project's entry assembly. */
  async build(request: BuildRequest, { signal: cancel, progress }: Opener): Promise<string> {
    const queue = this.#queues.get(request.project) ?? new PQueue({ concurrency: 1 });
    this.#queues.set(request.project, queue);

    const name = `Building ${printable(request.show(request.project))}`;
    const started = performance.now();
    const report = (): void => progress(`${name}, ${Math.round((performance.now() - started) / 1000)} s`);
    const heartbeat = setInterval(report, PROGRESS_EVERY_MS);
    try {
      return await runJob({ name, deadlineMs: BUILD_DEADLINE_MS, cancel }, (job) =>
        // A cancelled build keeps its turn until its processes have gone.
        queue.add(() => buildProject(request, job)),
      );
    } finally {
      clearInterval(heartbeat);
    }
  }
}
