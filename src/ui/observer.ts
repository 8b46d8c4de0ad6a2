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

export function nameWork({ name, lambda }: Activity["running"][number]): string {
  return lambda ? `A lambda in ${name}` : name;
}

export function workOnlyIn(one: Activity, other: Activity): Activity["running"] {
  return one.running.filter((work) => !other.running.some(({ id }) => id === work.id));
}

/** Remembers how much of an app its caller has been told, so that whatever happens between answers is in the next one. */
export class Observer {
  told: Look | undefined;
  /** Something has been done since, or is still going on, so any tool's answer is to catch up. */
  owed = false;
  /** The work of the latest call that left any running, and the controls that were there before it. */
  #awaited: { work: number[]; controls: Set<number> } | undefined;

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
  awaitWork(before: FullLook, after: Activity): void {
    this.owed = true;
    const work = workOnlyIn(after, before.activity).map(({ id }) => id);
    if (work.length > 0) this.#awaited = { work, controls: new Set(before.nodes.map(({ id }) => id)) };
  }

  caughtUp(now: FullLook): void {
    this.told = now;
    this.owed = this.#stillRunning(now).length > 0;
  }

  /** Which of the awaited work goes on, and whether it may be waiting for an answer from the person. */
  async unfinished(job: Job): Promise<{ names: string[]; asks: boolean }> {
    if (!this.#awaited) return { names: [], asks: false };
    const { controls } = this.#awaited;
    const now = await this.look(undefined, job);
    return { names: this.#stillRunning(now), asks: mayAsk(now.nodes, controls) };
  }

  #stillRunning({ activity }: FullLook): string[] {
    const names = activity.running.filter(({ id }) => this.#awaited?.work.includes(id)).map(nameWork);
    if (names.length === 0) this.#awaited = undefined;
    return names;
  }
}

/** Whether a dialog may have opened. Many are only an overlay, so any new button that did not come with a new row counts. */
export function mayAsk(nodes: UiNode[], known: Set<number>): boolean {
  let top: UiNode | undefined;
  return nodes.some((node) => {
    if (top && node.depth <= top.depth) top = undefined;
    if (known.has(node.id)) return false;
    top ??= node;
    const isChoice = node.role === "button" && !node.disabled && !node.toggle;
    return node.modal || (isChoice && !["listitem", "row", "treeitem"].includes(top.role));
  });
}
