import { flagFor, type Grants } from "../../trust/grants.ts";
import { RateLimit } from "../../trust/rate-limit.ts";
import type { ProjectOutputs } from "../build/project-outputs.ts";
import { type ProcessFacts, targetOf } from "../processes/facts.ts";
import { ownLineage, processes } from "../processes/table.ts";
import { findObstacle } from "../program/obstacles.ts";
import { identify } from "./identify.ts";

export const SURVEYS_A_MINUTE = 30;

/** All that is told about an app without a grant. */
export interface Candidate {
  name: string;
  pid: number;
  target: string;
  framework: string;
  frameworkVersion?: string | undefined;
  /** Absent where the system does not tell. */
  title?: string | undefined;
  /** The flag that would grant it, unless a grant covers it already. */
  needs?: string | undefined;
  /** Why attaching would be refused regardless. */
  obstacle?: string | undefined;
}

/** Finds this user's .NET processes that have a diagnostics channel and a UI framework that Sightline knows. */
export class Survey {
  readonly #limit = new RateLimit("apps", SURVEYS_A_MINUTE);

  constructor(
    private readonly grants: Grants,
    private readonly outputs: ProjectOutputs,
  ) {}

  async run(): Promise<Candidate[]> {
    this.#limit.take();
    const all = await processes.all();
    const lineage = ownLineage(all);
    const others = all.filter(({ pid, mine }) => mine && !lineage.has(pid)).sort((one, other) => one.pid - other.pid);
    const candidates: Candidate[] = [];
    for (const facts of others) {
      const candidate = (await processes.diagnosticsAddress(facts)) && (await this.#describe(facts));
      if (candidate) candidates.push(candidate);
    }
    return candidates;
  }

  async #describe(facts: ProcessFacts): Promise<Candidate | undefined> {
    const executable = facts.executable ?? (await processes.find(facts.pid))?.executable;
    if (!executable) return undefined;
    const { name, subject, program } = await identify(facts, executable);
    if (program.kind !== "dotnet" || !program.ui) return undefined;
    return {
      name,
      pid: facts.pid,
      target: targetOf(facts),
      framework: program.ui.name,
      frameworkVersion: program.ui.version,
      title: facts.title,
      needs: (await this.grants.covering(subject, this.outputs.find)) ? undefined : flagFor(subject),
      obstacle: findObstacle(name, program)?.reason,
    };
  }
}
