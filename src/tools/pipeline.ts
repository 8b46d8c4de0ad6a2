import PQueue from "p-queue";
import { ZodError } from "zod";
import { messageOf, SightlineError } from "../base/errors.ts";
import { type Job, type JobOptions, runJob } from "../base/job.ts";
import { log } from "../base/log.ts";
import { excerpt, quote } from "../base/text.ts";
import { cutText, DEFAULT_ANSWER_BYTES } from "./budget.ts";
import type { Services } from "./services.ts";
import type { BoundCall, Image, Tool } from "./tool.ts";

export const MAX_WAITING_CALLS = 100;
const UNTARGETED_CONCURRENCY = 8;

export interface Answer {
  text: string;
  isError: boolean;
  images?: Image[];
}

/** The one way to a tool, for every front end: validate, authorize, queue, run with a deadline, cut to budget. */
export class Pipeline {
  readonly #queues = new Map<string | undefined, PQueue>();

  constructor(private readonly services: Services) {}

  async call(name: string, input: unknown, caller: Pick<JobOptions, "cancel" | "onProgress">): Promise<Answer> {
    try {
      const bound = validate(this.#find(name), input ?? {});
      const images: Image[] = [];
      const text = await runJob({ name, deadlineMs: bound.deadlineMs, ...caller }, async (job) => {
        const call = { ...this.services, ...job, attach: (image: Image) => void images.push(image) };
        await bound.authorize(call);
        return this.#enqueue(bound.target, job, () => bound.answer(call));
      });
      return { text, isError: false, images };
    } catch (error) {
      return { text: cutText(explain(name, error).message, DEFAULT_ANSWER_BYTES), isError: true };
    }
  }

  close(): Promise<void> {
    return this.services.apps.close();
  }

  #find(name: string): Tool {
    const { tools } = this.services;
    const tool = tools.find((candidate) => candidate.name === name);
    if (tool) return tool;
    const names = tools.map((known) => known.name).join(", ");
    throw new SightlineError("not_found", `There is no tool ${quote(name, 60)}.`, `Use one of: ${names}.`);
  }

  /** One queue a target, so that a frozen app holds up only the calls into that app. */
  #enqueue(target: string | undefined, job: Job, work: () => Promise<string>): Promise<string> {
    let queue = this.#queues.get(target);
    if (!queue) {
      queue = new PQueue({ concurrency: target === undefined ? UNTARGETED_CONCURRENCY : 1 });
      queue.on("idle", () => this.#queues.delete(target));
      this.#queues.set(target, queue);
    }
    if (queue.size >= MAX_WAITING_CALLS) {
      const reason = `${MAX_WAITING_CALLS} calls are already waiting their turn.`;
      throw new SightlineError("server_busy", reason, "Wait for their answers, then call again.");
    }
    return queue.add(work, { signal: job.signal });
  }
}

function validate(tool: Tool, input: unknown): BoundCall {
  try {
    return tool.bind(input);
  } catch (error) {
    if (!(error instanceof ZodError)) throw error;
    const faults = error.issues.slice(0, 5).map(({ path, message }) => {
      const fault = excerpt(message.replace(/^Invalid input: /, ""));
      return path.length > 0 ? `${path.join(".")}: ${fault}` : fault;
    });
    const accepted = Object.keys(tool.schema.shape).join(", ");
    throw new SightlineError("invalid_argument", `${faults.join("; ")}.`, `${tool.name} takes ${accepted}.`);
  }
}

function explain(tool: string, error: unknown): SightlineError {
  if (error instanceof SightlineError) return error;
  log(`${tool} failed: ${error instanceof Error ? error.stack : error}`);
  const reason = `${tool} failed unexpectedly: ${excerpt(messageOf(error), 300)}.`;
  return new SightlineError("internal", reason, "The server's stderr has the stack; please report it.");
}
