import type { XamlAttribute, XamlElement, XamlFile } from "./model.ts";
import { lastName, withoutPrefix } from "./names.ts";

/** The element whose name starts exactly there. */
export function elementAt(file: XamlFile, line: number, column: number): XamlElement | undefined {
  return file.elements.find((element) => element.line === line && element.column === column);
}

/** The attribute or property element that sets a property, which may be named with its owner or without. */
export function propertyOf(element: XamlElement, name: string): XamlAttribute | undefined {
  const written = [...element.attributes, ...element.properties];
  const exact = written.find((each) => each.name === name || (name === "Name" && each.name === "x:Name"));
  if (exact) return exact;
  const property = lastName(name);
  const setters = written.filter((each) => setsProperty(each) && lastName(each.name) === property);
  return (
    setters.find((each) => withoutPrefix(each.name) === withoutPrefix(name)) ??
    setters.find((each) => [property, `${element.type}.${property}`].includes(withoutPrefix(each.name))) ??
    (name === property ? setters[0] : undefined)
  );
}

/** False for directives, namespaces, conditional classes and what only a designer reads. */
export function setsProperty({ name }: XamlAttribute): boolean {
  return !/^(xmlns|Design\.|Classes\.|d:|[^.]*:[^.]*$)/.test(name);
}

/** The element, then its parent, and so on up to the root. */
export function* selfAndAncestors(element: XamlElement | undefined): Generator<XamlElement> {
  for (let current = element; current; current = current.parent) yield current;
}

export function nameAtLine(file: XamlFile, line: number): string | undefined {
  const named = file.elements.findLast((element) => element.name && element.line <= line && line <= element.endLine);
  return named?.name ?? file.className;
}
