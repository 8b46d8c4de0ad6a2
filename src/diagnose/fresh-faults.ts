import type { Activity } from "../ui/model/acting.ts";
import { exceptionsAfter } from "./causes/exceptions.ts";
import { byRank } from "./causes/rule.ts";
import type { Inquiry } from "./inquiry.ts";
import { type Problem, problemOf, RESERVE_MS } from "./problems.ts";
import { diagnoseSuspect } from "./suspects.ts";

/** An action's answer is about the action; `problems` has the rest. */
const MAX_FAULTS = 5;

export function hasFreshFaults(was: Activity, now: Activity): boolean {
  return now.thrown > was.thrown || now.failing.length > 0;
}

/** The exceptions and binding errors that came between two looks, worst first, each with its line. */
export async function freshFaults(inquiry: Inquiry, was: Activity, now: Activity): Promise<Problem[]> {
  const thrown = now.thrown > was.thrown ? await exceptionsAfter(inquiry, was.thrown, now.thrown) : [];
  const byCause = new Map(thrown.map((diagnosis) => [diagnosis.clause, problemOf(diagnosis)]));
  let unexamined = 0;
  for (const { id, property } of now.failing) {
    if (inquiry.job.remainingMs() < RESERVE_MS) {
      unexamined++;
      continue;
    }
    const [first] = await diagnoseSuspect(inquiry, { id, property, count: 1 });
    // A path through a null, such as Selected.Name while nothing is selected, is logged as an error and is none.
    if (first?.diagnosis.rank !== "broken") continue;
    const { fix, clause } = first.diagnosis;
    const key = fix?.at ? `${fix.at.path}:${fix.at.line} ${fix.text}` : clause;
    if (!byCause.has(key)) byCause.set(key, problemOf(first.diagnosis, inquiry.mention(first.control.element.node)));
  }
  const faults = [...byCause.values()].sort(byRank);
  const more = Math.max(0, faults.length - MAX_FAULTS) + unexamined;
  const rest: Problem = { rank: "doubtful", sentence: `… up to ${more} more: call problems`, links: [] };
  return more > 0 ? [...faults.slice(0, MAX_FAULTS), rest] : faults;
}
