// From the frames of a stack to the statements that a person wrote.
import { excerpt, printable } from "../../base/text.ts";
import type { CallFrame } from "../../ui/model/runtime-facts.ts";
import type { Inquiry } from "../inquiry.ts";
import type { Link } from "../report.ts";
import { locateMember, type Quoting, quoteCode } from "./code.ts";

const MAX_NAME_LENGTH = 80;
const MAX_STATEMENT_LENGTH = 100;

export const nameOfFrame = ({ name }: Pick<CallFrame, "name">): string => excerpt(name, MAX_NAME_LENGTH);

/** The app's frames without those of generated code, unless no frame has a line. Recursion is shown once. */
export function writtenFrames(frames: CallFrame[]): CallFrame[] {
  const own = frames.filter(({ method }) => method);
  const placed = own.filter(({ at }) => at);
  const keyOf = ({ name, at }: CallFrame): string => `${name} ${at?.line}`;
  return [...new Map((placed.length > 0 ? placed : own).map((frame) => [keyOf(frame), frame])).values()];
}

export async function frameLink(inquiry: Inquiry, label: string, frame: CallFrame, quoting?: Quoting): Promise<Link> {
  const name = nameOfFrame(frame);
  const path = frame.at && inquiry.build.pathOf(frame.at.file);
  const line = frame.at && path && inquiry.build.isCurrent(path) && (await inquiry.code.lineAt(path, frame.at.line));
  if (line) {
    const { text, ...at } = line;
    return { label, at, text: excerpt(quoteCode(text, quoting), MAX_STATEMENT_LENGTH), evidence: "runtime" };
  }
  // With no symbols, or in a file that has changed, the member is as near as we can get.
  const declared = frame.method && (await locateMember(inquiry, frame.method.member));
  if (declared?.at) return { label, at: declared.at, text: `somewhere in ${name}`, evidence: "syntax" };
  return { label, text: `${name} (source not in the workspace)`, evidence: "runtime" };
}

/** "in Type.Member at path:line", for a sentence. */
export function placeInWords(frame: CallFrame, { at }: Link): string {
  return `in ${nameOfFrame(frame)}${at ? ` at ${printable(at.path)}:${at.line}` : ""}`;
}
