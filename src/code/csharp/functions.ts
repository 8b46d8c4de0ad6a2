import type { Node } from "web-tree-sitter";
import { excerpt } from "../../base/text.ts";
import type { MemberSyntax } from "./declarations.ts";
import { childOfType, contains, modifiersOf, NESTED_FUNCTIONS, operandsOf, simpleName, sourceOf } from "./syntax.ts";

const MAX_SIGNATURE_LENGTH = 200;

/** The block or expression that a method, lambda or local function runs, or that a property's getter does. */
export function bodyOf(node: Node): Node | undefined {
  const getter = accessorsOf(node).find((accessor) => simpleName(accessor) === "get");
  if (getter) return bodyOf(getter);
  const arrow = childOfType(node, "arrow_expression_clause");
  return arrow ? operandsOf(arrow)[0] : (node.childForFieldName("body") ?? childOfType(node, "block"));
}

/** The body, when it is an expression or a block that only returns one. */
export function soleExpressionOf(node: Node): Node | undefined {
  const body = bodyOf(node);
  if (body?.type !== "block") return body;
  const [statement, ...others] = operandsOf(body);
  return statement?.type === "return_statement" && others.length === 0 ? operandsOf(statement)[0] : undefined;
}

export function returnedBy(node: Node): Node[] {
  const body = bodyOf(node);
  if (body?.type !== "block") return body ? [body] : [];
  const nested = body.descendantsOfType(NESTED_FUNCTIONS);
  return body
    .descendantsOfType("return_statement")
    .filter((statement) => !nested.some((inner) => contains(inner, statement)))
    .flatMap(operandsOf);
}

export interface ParameterSyntax {
  node: Node;
  name: Node;
  type?: Node;
}

export function parametersOf(node: Node): ParameterSyntax[] {
  const list = node.childForFieldName("parameters") ?? childOfType(node, "parameter_list");
  if (!list) return [];
  if (list.type === "implicit_parameter") return [{ node: list, name: list }];
  // The grammar leaves the type and name of a `params` array loose in the list, after the other parameters.
  return [...list.namedChildren.filter(({ type }) => type === "parameter"), list].flatMap((holder) => {
    const name = holder.childForFieldName("name");
    const type = holder.childForFieldName("type") ?? undefined;
    return name ? [{ node: holder === list ? name : holder, name, type }] : [];
  });
}

/** "(Order order, bool rush)". Default values are left out, like initializers. */
export function parameterListOf(node: Node): string {
  const parameters = parametersOf(node).map(({ type, name }) => (type ? `${type.text} ${name.text}` : name.text));
  return excerpt(`(${parameters.join(", ")})`, MAX_SIGNATURE_LENGTH);
}

export function signatureOf({ kind, name, node, valueType }: MemberSyntax): string {
  if (kind === "method" || kind === "constructor") return `${name}${parameterListOf(node)}`;
  const accessors = accessorsOf(node).map(
    (accessor) => `${[...modifiersOf(accessor), simpleName(accessor)].join(" ")};`,
  );
  const declared = valueType ? `${sourceOf(valueType)} ${name}` : name;
  return kind === "property" && accessors.length > 0 ? `${declared} { ${accessors.join(" ")} }` : declared;
}

export function accessorsOf(node: Node): Node[] {
  return operandsOf(node.childForFieldName("accessors")).filter(({ type }) => type === "accessor_declaration");
}
