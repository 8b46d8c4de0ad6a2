import type { Job } from "../../base/job.ts";
import type { TextFile, Workspace } from "../../workspace/workspace.ts";
import { inClosestProject, projectFinder } from "../projects.ts";
import { CSHARP_GLOBS, isCSharp, readAuthored } from "../sources.ts";
import type { TypeRef } from "./model.ts";
import { type DeclaredMember, type DeclaredType, outlineOf, simpleNameOf } from "./outline.ts";

/** Levels of base classes that are followed. */
const MAX_INHERITANCE = 12;

/** What one file declares of a type. */
export interface TypePart {
  file: TextFile;
  type: DeclaredType;
  members: DeclaredMember[];
}

export async function findParts(workspace: Workspace, owner: TypeRef, job: Job): Promise<TypePart[]> {
  const name = simpleNameOf(owner.type);
  const isOwner = ({ type }: TypePart): boolean => type.owner === owner.type;
  const hints = owner.files.filter(isCSharp);
  const known = (await partsIn(workspace, hints, name, job)).filter(isOwner);
  if (known.some(({ type }) => !type.modifiers.includes("partial"))) return known;

  const found = (await partsNamed(workspace, name, job)).filter(isOwner);
  const others = found.filter(({ file }) => !known.some((part) => part.file.path === file.path));
  if (others.length === 0 || known.length + others.length === 1) return [...known, ...others];

  const projectOf = await projectFinder(workspace, job);
  const preferred = [...owner.files.map(projectOf), ...(owner.projects ?? [])];
  const closest = inClosestProject([...known, ...others], ({ file }) => projectOf(file.path), preferred);
  return [...new Set([...known, ...closest])];
}

/** Every part of every type with this simple name. */
async function partsNamed(workspace: Workspace, name: string, job: Job): Promise<TypePart[]> {
  if (name === "") return [];
  return partsIn(workspace, (await workspace.filesContaining(name, CSHARP_GLOBS, job)).toSorted(), name, job);
}

async function partsIn(workspace: Workspace, paths: string[], name: string, job: Job): Promise<TypePart[]> {
  const parts: TypePart[] = [];
  for (const file of (await readAuthored(workspace, paths, job)).files) {
    if (!mayDeclare(file.text, name)) continue;
    job.signal.throwIfAborted();
    const outline = await outlineOf(file);
    const members = outline.filter((each) => each.kind !== "type");
    for (const type of outline.filter((each) => each.kind === "type").filter((each) => each.name === name)) {
      const isNew = !parts.some((part) => part.file === file && part.type.owner === type.owner);
      if (isNew) parts.push({ file, type, members: members.filter(({ owner }) => owner === type.owner) });
    }
  }
  return parts;
}

/** Spares parsing the many files that only use a type. */
function mayDeclare(text: string, name: string): boolean {
  const declarations = text.matchAll(/\b(?:class|struct|record|interface|enum)(?=\s+@?([\p{L}\p{N}_]+))/gu);
  return [...declarations].some(([, declared]) => declared === name);
}

/** Tells, by simple names, whether a type inherits `member` from `owner` rather than having its own or none. */
export function inheritanceTest(
  workspace: Workspace,
  owner: string,
  member: string,
  job: Job,
): (type: string) => Promise<boolean> {
  const answers = new Map([[owner, true]]);
  const inherits = async (type: string, depth: number): Promise<boolean> => {
    if (answers.has(type) || depth > MAX_INHERITANCE) return answers.get(type) ?? false;
    answers.set(type, false);
    const parts = await partsNamed(workspace, type, job);
    const hides = (each: DeclaredMember): boolean =>
      (each.name === member || each.generates.includes(member)) && !each.modifiers.includes("override");
    // Only the first entry of a base list can be a class.
    for (const base of parts.some(({ members }) => members.some(hides)) ? [] : parts.map(({ type }) => type.bases[0])) {
      if (base && (await inherits(base, depth + 1))) answers.set(type, true);
    }
    return answers.get(type) ?? false;
  };
  return (type) => inherits(type, 0);
}
