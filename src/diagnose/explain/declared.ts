import { excerpt } from "../../base/text.ts";
import type { ControlFacts } from "../../ui/model/control-facts.ts";
import type { Inquiry } from "../inquiry.ts";
import { declarationOf, quoteAttribute, quoteElement, settingOf, xamlLink } from "../locate/xaml.ts";
import type { Link } from "../report.ts";

const MAX_HOLDERS_TRIED = 6;

export interface DeclaredOptions {
  label?: string;
  /** The property in question, whose attribute is quoted. */
  property?: string | undefined;
  secret?: boolean;
}

/** Where a control is declared and, if it is on another line, where the property in question is set. */
export async function declaredLinks(
  inquiry: Inquiry,
  control: ControlFacts,
  options: DeclaredOptions = {},
): Promise<Link[]> {
  const { label = "declared", property, secret } = options;
  const declaration = await declarationOf(inquiry, control);
  if (!declaration) return undeclaredLinks(inquiry, control, label);

  const { element, rivals = [] } = declaration;
  const others = rivals.map((rival) => xamlLink("or", rival, rival.element.line, quoteElement(rival.element)));
  const own = xamlLink(label, declaration, element.line, quoteElement(element));
  const setting = property === undefined ? undefined : await settingOf(inquiry, control, property);
  if (!setting) return [own, ...others];

  const { attribute } = setting;
  const text = quoteAttribute(attribute, secret);
  if (setting.declaration === declaration && attribute.line === element.line) return [{ ...own, text }, ...others];
  const set = xamlLink(
    attribute.value.includes("Binding") ? "binding" : "set",
    setting.declaration,
    attribute.line,
    text,
  );
  return [own, ...others, { ...set, matched: undefined }];
}

/** A control with no XAML of its own is explained by what made it or holds it. */
async function undeclaredLinks(inquiry: Inquiry, control: ControlFacts, label: string): Promise<Link[]> {
  const { element, logicalAncestors } = control;
  const maker = element.generatedBy ?? element.templateOwner;
  if (maker !== undefined) {
    const by = element.generatedBy === undefined ? "part of" : "made by";
    return declaredLinks(inquiry, await inquiry.control(maker), { label: by, property: element.generatedFor });
  }

  const type = excerpt(element.type.name);
  const isProven = !element.source && logicalAncestors.some(({ source }) => source);
  const missing: Link = isProven
    ? { label, text: `this ${type} has no line in the app's XAML, so code made it`, evidence: "runtime" }
    : { label, text: `no ${type} in the workspace's XAML matches it`, evidence: "syntax" };
  const holders = logicalAncestors.filter(({ templateOwner, source }) =>
    isProven ? source : templateOwner === undefined,
  );
  for (const { node } of holders.slice(0, MAX_HOLDERS_TRIED)) {
    const around = await declarationOf(inquiry, await inquiry.control(node.id));
    if (around) return [missing, xamlLink("inside", around, around.element.line, quoteElement(around.element))];
  }
  return [missing];
}
