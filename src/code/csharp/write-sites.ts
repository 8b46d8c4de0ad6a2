import type { Node } from "web-tree-sitter";
import { TOP_LEVEL_MEMBER } from "./callables.ts";
import { type TypeSyntax, typesIn } from "./declarations.ts";
import { localNamedBy } from "./locals.ts";
import type { Write } from "./model.ts";
import { extractor, type Found } from "./parser.ts";
import {
  accessOf,
  calleeOf,
  contains,
  hasToken,
  initializerOf,
  isThis,
  lineOf,
  NESTED_FUNCTIONS,
  operandsOf,
  simpleName,
  sourceOf,
  unwrap,
} from "./syntax.ts";

const MUTATORS =
  "(?:Try)?(?:Add|Insert|Remove|Replace|Move|Push|Pop|Enqueue|Dequeue)(?:Range|At|All|Where|Many|First|Last|OrUpdate)?" +
  "|Clear|Sort|Edit|(?:Union|Except|Intersect)With";
const MUTATOR = new RegExp(`^(?:${MUTATORS})$`);

const AFTER_WRITTEN = new RegExp(
  String.raw`[!?]?\s*(?:(?:[-+*/%&|^]|\?\?|<<|>>>?)?=[^=>]|\+\+|--|\[|\??\.\s*(?:${MUTATORS})\b|(?:,[^;()]{0,200})?\)\s*=[^=>])`,
  "y",
);
const BEFORE_WRITTEN = /(?<=(?:\+\+|--|\bref\s|\bout\s)[\p{L}\p{N}_@.!?\s]{0,200})/uy;

/** A quick look at the text, which spares parsing the files that only read a name. */
export function mayWrite(text: string, name: string): boolean {
  for (let at = text.indexOf(name); at !== -1; at = text.indexOf(name, at + name.length)) {
    if (/\w/.test(text.charAt(at - 1)) || /\w/.test(text.charAt(at + name.length))) continue;
    BEFORE_WRITTEN.lastIndex = at;
    AFTER_WRITTEN.lastIndex = at + name.length;
    if (AFTER_WRITTEN.test(text) || BEFORE_WRITTEN.test(text)) return true;
  }
  return false;
}

export interface WriteSite extends Found {
  write: Omit<Write, "path" | "hash" | "outside">;
  owner: string;
  /** What the member is reached through. An object initializer names its type unless it is `new()` or `with`. */
  through: { kind: "this" } | { kind: "receiver"; text: string } | { kind: "new"; type?: string };
}

/** Everything in a file that writes to a name other than a local's. */
export const writeSitesOf = extractor<WriteSite>((root) => {
  const types = typesIn(root);
  const holders = holdersIn(root, types);
  const written = root.descendantsOfType(WRITERS).flatMap((node) =>
    targetsOf(node).flatMap(({ target, kind }) => {
      const reached = reach(target, node);
      if (!reached) return [];
      const statement = (node.type === "argument" && node.parent?.parent) || node;
      const { owner, ...holder } = holders(node);
      const write = { ...holder, line: lineOf(statement), text: sourceOf(statement), target: reached.name };
      const isInitializer = reached.through.kind === "new";
      const site: WriteSite = {
        start: target.endIndex,
        owner,
        through: reached.through,
        write: { ...write, kind: isInitializer ? "initializer" : kind },
      };
      return [site];
    }),
  );
  return [...types.flatMap(initializersOf), ...written];
});

const WRITERS = [
  "assignment_expression",
  "prefix_unary_expression",
  "postfix_unary_expression",
  "invocation_expression",
  "argument",
  "with_initializer",
];

function targetsOf(node: Node): { target: Node; kind: Write["kind"] }[] {
  switch (node.type) {
    case "assignment_expression":
    case "with_initializer":
      return assignedBy(operandsOf(node)[0]);
    case "invocation_expression": {
      const callee = calleeOf(node);
      return callee?.receiver && MUTATOR.test(callee.name) ? [{ target: callee.receiver, kind: "mutation" }] : [];
    }
    case "argument":
      return hasToken(node, "ref") || hasToken(node, "out") ? assignedBy(operandsOf(node).at(-1)) : [];
    default:
      return hasToken(node, "++") || hasToken(node, "--") ? assignedBy(operandsOf(node)[0]) : [];
  }
}

function assignedBy(left: Node | undefined): { target: Node; kind: Write["kind"] }[] {
  const targets = left?.type === "tuple_expression" ? operandsOf(left).flatMap(operandsOf) : left ? [left] : [];
  return targets.map(unwrap).map((target) => {
    const collection = target.type === "element_access_expression" ? target.childForFieldName("expression") : null;
    return collection ? { target: unwrap(collection), kind: "mutation" } : { target, kind: "assignment" };
  });
}

function reach(target: Node, writer: Node): { name: string; through: WriteSite["through"] } | undefined {
  const access = accessOf(target);
  if (access) {
    const { name, receiver } = access;
    return { name, through: isThis(receiver) ? { kind: "this" } : { kind: "receiver", text: sourceOf(receiver) } };
  }
  if (target.type !== "identifier") return undefined;
  const name = simpleName(target);
  if (!isMemberInitializer(writer)) return localNamedBy(target) ? undefined : { name, through: { kind: "this" } };
  const created = writer.type === "with_initializer" ? null : writer.parent?.parent?.childForFieldName("type");
  return { name, through: { kind: "new", type: created ? simpleName(created) : undefined } };
}

/** The `A = 1` of `new Order { A = 1 }`, which sets the new object's member and not one of ours. */
export function isMemberInitializer(node: Node): boolean {
  if (node.type === "with_initializer") return true;
  return node.type === "assignment_expression" && node.parent?.type === "initializer_expression";
}

function holdersIn(
  root: Node,
  types: readonly TypeSyntax[],
): (node: Node) => Pick<Write, "type" | "member" | "inConstructor"> & { owner: string } {
  const deferred = root.descendantsOfType(NESTED_FUNCTIONS);
  return (node) => {
    const type = types.findLast((each) => contains(each.node, node));
    const member = type?.members.find(({ declarator }) => contains(declarator, node));
    return {
      owner: type?.fullName ?? "",
      type: type?.name ?? "Program",
      member: member?.name ?? type?.name ?? TOP_LEVEL_MEMBER,
      inConstructor: member?.kind === "constructor" && !deferred.some((each) => contains(each, node)),
    };
  };
}

function initializersOf(type: TypeSyntax): WriteSite[] {
  return type.members.flatMap(({ kind, name, nameNode, declarator }) => {
    const value = kind === "parameter" ? undefined : initializerOf(declarator);
    if (!value) return [];
    const place = { line: lineOf(nameNode), text: `${name} = ${sourceOf(value)}`, type: type.name, member: name };
    const write = { ...place, kind: "initializer", target: name, inConstructor: true } as const;
    return [{ start: nameNode.endIndex, owner: type.fullName, through: { kind: "this" }, write }];
  });
}
