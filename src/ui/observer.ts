import type { Job } from "../base/job.ts";
import type { Backend } from "./backend.ts";
import type { Activity } from "./model/acting.ts";
import type { UiNode } from "./model/nodes.ts";

/** An app at one moment. */
export interface Look {
  nodes: UiNode[];
  /** Absent when only a snapshot has been taken. */
  activity?: Activity | undefined;
  incomplete?: string | undefined;
}

export type FullLook = Look & { activity: Activity };

export function workOnlyIn(one: Activity, other: Activity): Activity["running"] {
  return one.running.filter((work) => !other.running.some(({ id }) => id === work.id));
}

/** Remembers how much of an app its caller has been told, so that whatever happens between answers is in the next one. */
export class Observer {
  told: Look | undefined;
  /** Something has been done since, or is still going on, so any tool's answer is to catch up. */
  owed = false;
  /** The work of the latest call that left any running. */
  awaited: number[] = [];

  constructor(private readonly backend: Backend) {}

  async look(since: Look | undefined, job: Job): Promise<FullLook> {
    // The activity is read first: what work has done by the time that it ends must be in the tree.
    const [activity, tree] = await Promise.all([
      this.backend.ask("activity", { since: since?.activity?.bindingsFailed }, job),
      this.backend.ask("walk", { tree: "semantic" }, job),
    ]);
    return { ...tree, activity };
  }

  /** The whole tree has been shown. */
  showed(nodes: UiNode[]): void {
    this.told = { nodes, activity: this.told?.activity };
  }

  /** After a change, whose effects may go on. */
  awaitWork(before: Activity, after: Activity): void {
    this.owed = true;
    const started = workOnlyIn(after, before).map(({ id }) => id);
    if (started.length > 0) this.awaited = started;
  }

  /** Which of the awaited work goes on. Work behind a modal window may well be waiting for its answer. */
  async unfinished(job: Job): Promise<string[]> {
    if (this.awaited.length === 0) return [];
    const { activity, nodes } = await this.look(undefined, job);
    if (nodes.some(({ modal }) => modal)) return [];
    return activity.running.filter(({ id }) => this.awaited.includes(id)).map(({ name }) => name);
  }
}
