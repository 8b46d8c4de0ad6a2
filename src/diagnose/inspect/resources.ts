import { count, excerpt } from "../../base/text.ts";
import { keyOf } from "../../code/code-index.ts";
import type { ResourceEntry, ResourceTable } from "../../ui/model/inspection.ts";
import type { Inquiry } from "../inquiry.ts";
import type { Declaration } from "../locate/xaml.ts";
import { recordsLines } from "./properties.ts";
import { cite, type Lister, type Row } from "./section.ts";

/** The app's own dictionaries in the order of lookup, then a count for each library. */
export const listResources: Lister = async (inquiry, control, all) => {
  const request = { id: control.element.node.id, all: all || undefined };
  const { tables } = await inquiry.ui.backend.ask("resourceTables", request, inquiry.job);
  const own: Row[] = [];
  const foreign: Row[] = [];
  const counted = new Map<string, number>();
  const earlier = new Set<string>();
  for (const table of tables) {
    const places = table.theme ? [] : await declarationsOf(inquiry, table, recordsLines(control));
    const isOwn = !table.theme && (!table.included || places.some((place) => place !== undefined));
    const from = table.theme ? `theme ${excerpt(table.theme, 80)}` : "included from outside the workspace";
    if (isOwn || all) {
      const rows = table.entries.map((entry, index) =>
        entryRow(inquiry, entry, places[index], !table.inactive && earlier.has(entry.key)),
      );
      (isOwn ? own : foreign).push(heading(inquiry, table, isOwn ? undefined : from), ...rows);
    } else counted.set(from, (counted.get(from) ?? 0) + table.count);
    if (!table.inactive) for (const { key } of table.entries) earlier.add(key);
  }
  const counts = [...counted].map(([name, amount]) => `${count(amount, "resource")} ${name.replace(/^theme/, "of")}`);
  const summary = counts.length > 0 ? `not listed, unless all: true: ${counts.join(", ")}` : undefined;
  return { summary, rows: [...own, ...foreign] };
};

async function declarationsOf(
  inquiry: Inquiry,
  { entries }: ResourceTable,
  hasLines: boolean,
): Promise<(Declaration | undefined)[]> {
  const exact = await Promise.all(entries.map((entry) => declarationOfEntry(inquiry, entry)));
  if (exact.every((found, index) => found || (hasLines && !entries[index]?.source))) return exact;

  // The dictionary in XAML that has most of these keys is taken to be this one.
  const keyed = await inquiry.once("keyed", () => inquiry.code.keyedElements(inquiry.build.projects, inquiry.job));
  const keys = new Set(entries.map(({ key }) => key));
  const shared = (table: (typeof keyed)[number]): number => [...table.keys()].filter((key) => keys.has(key)).length;
  const [best] = keyed.filter((table) => shared(table) * 2 > keys.size).sort((a, b) => shared(b) - shared(a));
  return entries.map(({ key }, index) => {
    const found = best?.get(key);
    return exact[index] ?? (found && { ...found, evidence: "candidate" });
  });
}

/** For a colour, number or string the app gives the place of the text, not of the element round it. */
async function declarationOfEntry(inquiry: Inquiry, { key, source }: ResourceEntry): Promise<Declaration | undefined> {
  const { build, code } = inquiry;
  const path = source && build.pathOf(source.file);
  if (!source || !path || !build.isCurrent(path)) return undefined;
  const file = await inquiry.once(`xaml ${path}`, () => code.xaml(path));
  const element = file.elements.findLast((each) => each.line <= source.line && keyOf(each) === key);
  return element && { file, element, evidence: "runtime" };
}

function heading(inquiry: Inquiry, table: ResourceTable, from: string | undefined): Row {
  const { holder, included, variant, inactive } = table;
  const note = [
    count(table.count, "resource"),
    from ?? (included && "included"),
    variant && `for the ${excerpt(variant, 40)} variant${inactive ? ", not in use" : ""}`,
  ];
  return { name: holder ? inquiry.mention(holder) : "application", note: note.filter(Boolean).join(", ") };
}

function entryRow(
  inquiry: Inquiry,
  { key, value }: ResourceEntry,
  place: Declaration | undefined,
  shadowed: boolean,
): Row {
  const unbuilt = `(${place ? `${excerpt(place.element.type, 60)}, ` : ""}not built yet)`;
  const note = shadowed ? "hidden by a nearer one" : undefined;
  return { name: excerpt(key, 100), value: value ? inquiry.value(value) : unbuilt, note, ...cite(place), depth: 1 };
}
