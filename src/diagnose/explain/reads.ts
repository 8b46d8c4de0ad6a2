import { excerpt } from "../../base/text.ts";
import type { Read } from "../../ui/model/code-facts.ts";
import type { UiNode } from "../../ui/model/nodes.ts";
import type { Inquiry } from "../inquiry.ts";
import { locateMember } from "../locate/code.ts";
import type { Link } from "../report.ts";

const MAX_READS = 12;

export const readsSecret = (reads: Read[]): boolean => reads.some(({ value }) => value.kind === "secret");

/** " (textbox [e2])": where a person would change the value. */
export function editorNote(inquiry: Inquiry, editor: UiNode | undefined): string {
  return editor ? ` (${excerpt(editor.role)} [${inquiry.ui.refs.of(editor.id)}])` : "";
}

/** The values that a guard or getter reads, each at the line that declares it. */
export async function readLinks(inquiry: Inquiry, reads: Read[]): Promise<Link[]> {
  // When there are too many, those that decide the result come before those that were short-circuited.
  const kept = new Set([...reads].sort((a, b) => Number(a.skipped ?? 0) - Number(b.skipped ?? 0)).slice(0, MAX_READS));
  const links = await Promise.all(
    reads
      .filter((read) => kept.has(read))
      .map(async ({ depth, path, member, value, skipped, editor }): Promise<Link> => {
        const { at, evidence } = member
          ? await locateMember(inquiry, member)
          : { at: undefined, evidence: "runtime" as const };
        const text = `${excerpt(path, 80)} = ${inquiry.value(value)}${editorNote(inquiry, editor)}`;
        return { label: skipped ? "skips" : "reads", at, text, evidence, ...(depth > 0 && { depth }) };
      }),
  );
  if (reads.length > links.length) {
    links.push({ label: "reads", text: `… ${reads.length - links.length} more: read the code`, evidence: "runtime" });
  }
  return links;
}
