import { excerpt } from "../../base/text.ts";
import { bindingOf, propertyOf } from "../../code/code-index.ts";
import type { ControlFacts, PropertyFacts } from "../../ui/model/control-facts.ts";
import type { Inquiry } from "../inquiry.ts";
import { declarationAt, declarationOf, quoteAttribute, quoteElement, settingOf, xamlLink } from "../locate/xaml.ts";
import type { Finding } from "../report.ts";
import { converterLink, explainBinding } from "./binding.ts";
import { declaredLinks } from "./declared.ts";

/** Where a property's value comes from. The clause follows the property's name: "is bound to …". */
export async function explainProperty(
  inquiry: Inquiry,
  control: ControlFacts,
  property: PropertyFacts,
  label?: string,
): Promise<Finding> {
  const secret = property.value.kind === "secret";
  const declared = await declaredLinks(inquiry, control, { label, property: property.name, secret });
  const { clause, links } = await explainOrigin(inquiry, control, property);
  return { clause, links: [...declared, ...links] };
}

async function explainOrigin(inquiry: Inquiry, control: ControlFacts, property: PropertyFacts): Promise<Finding> {
  const { templateBinding, inheritedFrom, style, resource, bindings } = property;
  const { templateOwner } = control.element;
  if (inheritedFrom !== undefined) return follow(inquiry, inheritedFrom, property.name, "is inherited from");
  if (templateBinding !== undefined && templateOwner !== undefined) {
    return follow(inquiry, templateOwner, templateBinding, "follows its template's owner,");
  }

  const styled = style && (await explainStyle(inquiry, property.name, style));
  const given =
    bindings.length > 0
      ? await explainBindings(inquiry, property)
      : resource && (await explainResource(inquiry, resource));
  if (styled && given)
    return { clause: `${styled.clause}, where it ${given.clause}`, links: [...styled.links, ...given.links] };
  return styled ?? given ?? { clause: await explainPlain(inquiry, control, property), links: [] };
}

async function follow(inquiry: Inquiry, id: number, name: string, relation: string): Promise<Finding> {
  const [other, property] = await Promise.all([inquiry.control(id), inquiry.property(id, name)]);
  const lead = `${relation} ${inquiry.mention(other.element.node)}`;
  if (!property) return { clause: lead, links: await declaredLinks(inquiry, other, { label: "from" }) };
  const { clause, links } = await explainProperty(inquiry, other, property, "from");
  return { clause: `${lead}, whose ${excerpt(name)} ${clause}`, links };
}

async function explainBindings(inquiry: Inquiry, { bindings, multiConverter }: PropertyFacts): Promise<Finding> {
  const parts = await Promise.all(bindings.map((binding) => explainBinding(inquiry, binding)));
  const links = parts.flatMap((part) => part.links);
  if (multiConverter) links.push(await converterLink(inquiry, multiConverter));
  return { clause: `is bound to ${parts.map(({ clause }) => clause).join(", and to ")}`, links };
}

async function explainStyle(
  inquiry: Inquiry,
  name: string,
  style: NonNullable<PropertyFacts["style"]>,
): Promise<Finding> {
  const selector = excerpt(style.selector, 100);
  const clause = style.theme ? `is set by the control theme (${selector})` : `is set by the style ${selector}`;
  const exact = await declarationAt(inquiry, style.setter);
  const found = exact ?? (await inquiry.code.findSetter(style.selector, name, inquiry.build.projects, inquiry.job));
  if (!found) return { clause, links: [] };
  const setter = exact ?? { ...found, evidence: "candidate" as const, matched: ["selector", "property"] };
  const value = propertyOf(setter.element, "Value");
  const text = value ? quoteAttribute({ ...value, name, children: undefined }) : quoteElement(setter.element);
  return { clause, links: [xamlLink("style", setter, setter.element.line, text)] };
}

async function explainResource(
  inquiry: Inquiry,
  { key, found, source }: NonNullable<PropertyFacts["resource"]>,
): Promise<Finding> {
  const clause = `follows the resource ${excerpt(key, 80)}${found ? "" : ", which is not defined anywhere in its scope"}`;
  const declaration = await declarationAt(inquiry, source);
  if (!declaration) return { clause, links: [] };
  const { type, attributes, text = "", line } = declaration.element;
  const quoted = excerpt(`<${[type, ...attributes.map((attribute) => quoteAttribute(attribute))].join(" ")}>${text}`);
  return { clause, links: [xamlLink("resource", declaration, line, quoted)] };
}

async function explainPlain(inquiry: Inquiry, control: ControlFacts, property: PropertyFacts): Promise<string> {
  if (property.overridden) return "was changed by input or by the control itself";
  switch (property.origin) {
    case "default":
      return "has its default value";
    case "control":
      return "is worked out by the control itself";
    case "animation":
      return "is being animated";
    case "inherited":
      return "is inherited from the application";
    case "style":
      return "is set by a style";
    case "template":
      return "is set by the template that made the control";
    case "local":
      return explainLocal(inquiry, control, property);
  }
}

/** The app says only that the value is local, so XAML is credited with it only where the two agree. */
async function explainLocal(inquiry: Inquiry, control: ControlFacts, { name, value }: PropertyFacts): Promise<string> {
  const setting = await settingOf(inquiry, control, name);
  const element = (await declarationOf(inquiry, control))?.element;
  const isContent = name === "Content" || name === "Text" || name === "Child";
  const written = setting?.attribute.value ?? (isContent ? element?.text : undefined);
  if (written === undefined) {
    if (isContent && value.kind === "object" && element?.children.some(({ via }) => !via))
      return "is the element inside it in XAML";
    return element ? "is set from code, not in its XAML" : "is set on the control itself";
  }
  if (setting && bindingOf(setting.attribute)) return "is bound in XAML, but that binding is not live";
  const isNumber = value.kind === "scalar" && Number.isFinite(Number(written)) && Number.isFinite(Number(value.text));
  const isComparable =
    !written.startsWith("{") && !setting?.attribute.children && (value.kind === "text" || value.kind === "boolean");
  const fold = (text: string): string => text.replace(/\s+/g, " ").trim().toLowerCase();
  const differs = isNumber
    ? Number(written) !== Number(value.text)
    : isComparable && fold(written) !== fold(value.text ?? "");
  return differs ? "no longer has the value that its XAML gives" : "is set in XAML";
}
