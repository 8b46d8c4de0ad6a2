import { excerpt, formatNumber } from "../../base/text.ts";
import type { TypeFacts } from "../../ui/model/code-facts.ts";
import type { HolderFacts, LeakFacts } from "../../ui/model/runtime-facts.ts";
import type { Inquiry } from "../inquiry.ts";
import { locateMember, locateType, placeOf, quoteCode } from "../locate/code.ts";
import { frameLink } from "../locate/frames.ts";
import { quoteElement, viewOf, xamlLink } from "../locate/xaml.ts";
import type { Link } from "../report.ts";
import type { AppRule, Diagnosis } from "./rule.ts";

/** A framework keeps the last window that had the focus, the pointer or a key press, so a few prove nothing. */
const MIN_WITH_NO_HOLDER = 4;
const MAX_DIAGNOSES = 20;

/** Closed windows that survive a collection. */
export const leaks: AppRule = async (inquiry) => {
  const found = (await inquiry.ui.backend.ask("leaks", {}, inquiry.job)).leaks
    .filter(({ holder, count }) => holder || count >= MIN_WITH_NO_HOLDER)
    .sort((a, b) => b.count - a.count);
  const diagnoses: Diagnosis[] = [];
  for (const leak of found.slice(0, MAX_DIAGNOSES)) diagnoses.push(await diagnose(inquiry, leak));
  return diagnoses;
};

async function diagnose(inquiry: Inquiry, { type, count, holder }: LeakFacts): Promise<Diagnosis> {
  const name = excerpt(type.name, 80);
  const [subject, them] =
    count === 1
      ? [`A closed ${name} survives a collection`, "it"]
      : [`${formatNumber(count)} closed ${name} windows survive a collection`, "them"];
  const window = await windowLinks(inquiry, type);
  if (!holder) {
    const clause = `${subject}, and what holds ${them} was not found`;
    return { rank: "doubtful", clause, fix: window[0], links: window };
  }
  // One window in a field, or on an object's event, may be a cache that the next window replaces.
  const isBounded = count === 1 && (holder.kind === "field" || (holder.kind === "event" && holder.instance));
  const links = [...(await holderLinks(inquiry, holder)), ...window];
  const clause = `${subject}: ${nameHolder(holder)} still holds ${them}`;
  return { rank: isBounded ? "doubtful" : "broken", clause, fix: links[0], links };
}

function nameHolder({ kind, member, instance }: HolderFacts): string {
  if (kind === "timer")
    return `a running ${instance?.name.startsWith("Dispatcher") ? excerpt(instance.name) : "timer"}`;
  const name = excerpt(`${(instance ?? member.owner).name}.${member.name}`, 100);
  return `the ${instance ? "" : "static "}${kind === "event" ? "event" : "member"} ${name}`;
}

/** The line that made the link comes first. */
async function holderLinks(inquiry: Inquiry, { kind, member, subscribed }: HolderFacts): Promise<Link[]> {
  const links = subscribed ? [await frameLink(inquiry, "added", subscribed)] : [];
  if (!subscribed && kind === "field") {
    const { writes } = await inquiry.code.writesOf(inquiry.typeRef(member.owner), member.name, inquiry.job);
    const write = writes.find(({ kind, text }) => kind !== "initializer" && !/= null$|\.(Remove|Clear)/.test(text));
    if (write) links.push({ label: "written", at: placeOf(write), text: quoteCode(write.text), evidence: "syntax" });
  }
  const { member: declared, at, evidence } = await locateMember(inquiry, member);
  return declared ? [...links, { label: "holder", at, text: quoteCode(declared.signature), evidence }] : links;
}

async function windowLinks(inquiry: Inquiry, type: TypeFacts): Promise<Link[]> {
  const view = await viewOf(inquiry, { type });
  if (view) return [xamlLink("window", view, view.element.line, quoteElement(view.element))];
  return locateType(inquiry, "window", type);
}
