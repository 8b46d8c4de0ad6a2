import { printable } from "../../base/text.ts";
import { MAX_ANSWER_BYTES } from "../budget.ts";

/** The call that gets what an answer left out. */
export interface FollowUp {
  tool: string;
  arguments: Record<string, unknown>;
}

/** After an answer that had room for nothing, the same budget would get no further. */
export function followUp(tool: string, args: Record<string, unknown>, shown: number): FollowUp {
  return { tool, arguments: shown > 0 ? args : { ...args, maxBytes: MAX_ANSWER_BYTES } };
}

export function formatFollowUp(next: FollowUp): string {
  return `${next.tool} ${printable(JSON.stringify(next.arguments))}`;
}
