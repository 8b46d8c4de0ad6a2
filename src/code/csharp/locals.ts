import type { Node } from "web-tree-sitter";
import { parametersOf } from "./functions.ts";
import { ancestorsOf, contains, NESTED_FUNCTIONS, simpleName } from "./syntax.ts";

const DECLARERS = [
  "variable_declarator",
  "declaration_expression",
  "declaration_pattern",
  "recursive_pattern",
  "tuple_pattern",
  "parenthesized_variable_designation",
  "catch_declaration",
  "from_clause",
  "foreach_statement",
  "local_function_statement",
];

const SCOPES = new Set([
  ...NESTED_FUNCTIONS,
  "block",
  "switch_body",
  "switch_expression_arm",
  "arrow_expression_clause",
  "for_statement",
  "foreach_statement",
  "while_statement",
  "using_statement",
  "fixed_statement",
  "catch_clause",
  "query_expression",
  "compilation_unit",
]);

const MEMBER_LISTS = ["declaration_list", "extension_body"];

/** The local, parameter or local function that an identifier means, if it means one and not a member. */
export function localNamedBy(identifier: Node): Node | undefined {
  const name = simpleName(identifier);
  let outermost: Node | undefined;
  for (const ancestor of ancestorsOf(identifier)) {
    if (MEMBER_LISTS.includes(ancestor.type)) break;
    const parameter = parametersOf(ancestor).find((each) => simpleName(each.name) === name);
    if (parameter) return parameter.node;
    if (name === "value" && ancestor.type === "accessor_declaration" && simpleName(ancestor) !== "get") return ancestor;
    if (SCOPES.has(ancestor.type)) outermost = ancestor;
  }
  return outermost?.descendantsOfType(DECLARERS).findLast((declarer) => {
    const scope = declares(declarer, name) ? scopeOf(declarer) : undefined;
    return scope && contains(scope, identifier);
  });
}

function declares(declarer: Node, name: string): boolean {
  const field = declarer.type === "foreach_statement" ? "left" : "name";
  return declarer.childrenForFieldName(field).some((node) => simpleName(node) === name);
}

/** A field is a variable declarator too, and has no local scope. */
function scopeOf(declarer: Node): Node | undefined {
  if (declarer.type === "foreach_statement") return declarer;
  for (const ancestor of ancestorsOf(declarer)) {
    if (MEMBER_LISTS.includes(ancestor.type)) break;
    if (SCOPES.has(ancestor.type)) return ancestor;
  }
  return undefined;
}
