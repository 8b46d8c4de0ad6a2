import type { Job } from "../../base/job.ts";
import type { TextFile, Workspace } from "../../workspace/workspace.ts";
import { CSHARP_GLOBS, readAuthored } from "../sources.ts";
import type { DeclaredMember } from "./outline.ts";
import { isWhole, partsIn, partsNamed } from "./type-parts.ts";

/** Levels of base classes that are followed. */
const MAX_INHERITANCE = 12;

const FIRST_BASE = /\b(?:class|record)\s[^{;:]*:\s*(?:[\p{L}\p{N}_]+(?:\.|::))*([\p{L}\p{N}_]+)/gu;

/** The types that get a member from its owner and do not hide it. Types are compared by simple name. */
export class Heirs {
  private readonly answers = new Map<string, boolean>();
  private hasAny: Promise<boolean> | undefined;

  constructor(
    private readonly workspace: Workspace,
    private readonly owner: string,
    private readonly member: string,
    private readonly job: Job,
  ) {}

  /** True of the owner too. `seenIn` mentions the type, and spares a search when it also declares it. */
  async includes(type: string, seenIn: TextFile): Promise<boolean> {
    if (type === this.owner) return true;
    this.hasAny ??= this.isOwnerExtended();
    return (await this.hasAny) && this.inherits(type, seenIn, 0);
  }

  /** Most types have no subclass, and one search that says so replaces one for each type asked about. */
  private async isOwnerExtended(): Promise<boolean> {
    const { workspace, owner, job } = this;
    const { files } = await readAuthored(workspace, await workspace.filesContaining(owner, CSHARP_GLOBS, job), job);
    return files.some(({ text }) => [...text.matchAll(FIRST_BASE)].some(([, base]) => base === owner));
  }

  private async inherits(type: string, seenIn: TextFile, depth: number): Promise<boolean> {
    const { workspace, answers, job } = this;
    if (type === this.owner) return true;
    if (answers.has(type) || depth > MAX_INHERITANCE) return answers.get(type) ?? false;
    answers.set(type, false);
    const near = await partsIn(workspace, [seenIn.path], type, job);
    const isEnough = isWhole(near) || near.some((part) => part.type.bases.length > 0);
    const parts = isEnough ? near : await partsNamed(workspace, type, job);
    if (parts.some(({ members }) => members.some((member) => this.isHiddenBy(member)))) return false;
    for (const part of parts) {
      // Only the first entry of a base list can be a class.
      const [base] = part.type.bases;
      if (base && (await this.inherits(base, part.file, depth + 1))) answers.set(type, true);
    }
    return answers.get(type) ?? false;
  }

  private isHiddenBy({ name, generates, modifiers }: DeclaredMember): boolean {
    return (name === this.member || generates.includes(this.member)) && !modifiers.includes("override");
  }
}
