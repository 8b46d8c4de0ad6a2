import type { Job } from "../../base/job.ts";
import type { TextFile, Workspace } from "../../workspace/workspace.ts";
import { CSHARP_GLOBS, readAuthored } from "../sources.ts";
import { Heirs } from "./heirs.ts";
import { declarationOf } from "./members.ts";
import type { TypeRef, Write, Writes } from "./model.ts";
import { simpleNameOf } from "./outline.ts";
import { findParts, type TypePart } from "./type-parts.ts";
import { mayWrite, type WriteSite, writeSitesOf } from "./write-sites.ts";

/** The search of other types' files stops, incomplete, once it has used this share of the call's remaining time. */
const SHARE_OF_TIME = 0.4;

export async function findWrites(workspace: Workspace, owner: TypeRef, name: string, job: Job): Promise<Writes> {
  if (name === "") return { writes: [], complete: true };
  const parts = await findParts(workspace, owner, job);
  const declared = declarationOf(parts, name)?.member;
  const field = declared?.generates.includes(name) ? declared.name : backingField(parts, declared?.expression);
  const ownFiles = parts.map(({ file }) => file);
  const isPrivate =
    declared?.name === name && declared.modifiers.includes("private") && !declared.modifiers.includes("protected");
  const stopWhenLeftMs = job.remainingMs() * (1 - SHARE_OF_TIME);
  const paths = isPrivate ? [] : await workspace.filesContaining(name, CSHARP_GLOBS, job);
  const others = await readAuthored(workspace, paths, job);
  const otherFiles = others.files.filter(
    (file) => !ownFiles.some(({ path }) => path === file.path) && mayWrite(file.text, name),
  );

  const ownerName = simpleNameOf(owner.type);
  const heirs = new Heirs(workspace, ownerName, name, job);
  const relate = async (
    file: TextFile,
    { through, owner: holder, write }: WriteSite,
  ): Promise<Relation | undefined> => {
    if (through.kind === "receiver") return simpleNameOf(through.text) === ownerName ? "related" : "outside";
    if (through.kind === "new")
      return !through.type || (await heirs.includes(through.type, file)) ? "outside" : undefined;
    if (ownFiles.includes(file) && holder === owner.type) return "own";
    return write.type !== ownerName && (await heirs.includes(write.type, file)) ? "related" : undefined;
  };

  const found: { write: Write; rank: number }[] = [];
  let complete = others.complete;
  for (const file of [...ownFiles, ...otherFiles]) {
    job.signal.throwIfAborted();
    const isOwn = ownFiles.includes(file);
    if (!isOwn && job.remainingMs() < stopWhenLeftMs) {
      complete = false;
      break;
    }
    for (const site of await writeSitesOf(file)) {
      const { target, member, kind } = site.write;
      const relation = target === name || (isOwn && target === field) ? await relate(file, site) : undefined;
      if (!relation) continue;
      const isAccessor = relation === "own" && member === name && kind !== "initializer";
      const write = { path: file.path, hash: file.hash, ...site.write, outside: relation === "outside" };
      found.push({ write, rank: RELATIONS.indexOf(isAccessor ? "accessor" : relation) });
    }
  }
  return { writes: found.sort((a, b) => a.rank - b.rank).map(({ write }) => write), complete };
}

/** In the order that writes are listed. "related" is from a derived type, or to a static member by the type's name. */
const RELATIONS = ["own", "accessor", "related", "outside"] as const;
type Relation = (typeof RELATIONS)[number];

/** The field that a getter does nothing but return. */
function backingField(parts: readonly TypePart[], getter: string | undefined): string | undefined {
  const name = getter?.replace(/^this\./, "");
  return parts.some(({ members }) => members.some((each) => each.kind === "field" && each.name === name))
    ? name
    : undefined;
}
