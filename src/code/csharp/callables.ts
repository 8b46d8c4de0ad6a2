import type { Node, Point } from "web-tree-sitter";
import type { TextFile } from "../../workspace/workspace.ts";
import { type MemberSyntax, typesIn } from "./declarations.ts";
import { bodyOf, parameterListOf, signatureOf, soleExpressionOf } from "./functions.ts";
import type { Callable } from "./model.ts";
import { extractor, type Found } from "./parser.ts";
import { contains, lineOf, NESTED_FUNCTIONS, sourceOf } from "./syntax.ts";

/** What the compiler calls the method that it makes of top-level statements, less its decoration. */
export const TOP_LEVEL_MEMBER = "Main";

interface FoundCallable extends Found {
  /** Where its sequence points can be. */
  from: Point;
  to: Point;
  callable: Omit<Callable, "path" | "hash">;
}

const callablesOf = extractor<FoundCallable>((root) => {
  const members = typesIn(root).flatMap((type) => type.members.filter(({ kind }) => kind !== "parameter"));
  const nested = root.descendantsOfType(NESTED_FUNCTIONS).flatMap((node) => {
    const member = members.find(({ declarator }) => contains(declarator, node));
    return describeNested(node, member?.name ?? TOP_LEVEL_MEMBER) ?? [];
  });
  return [...members.map(describeMember), ...nested];
});

export async function callableAt(file: TextFile, at: { line: number; column: number }): Promise<Callable | undefined> {
  const point: Point = { row: at.line - 1, column: at.column - 1 };
  const around = (await callablesOf(file)).filter(
    ({ from, to }) => compare(from, point) <= 0 && compare(point, to) < 0,
  );
  const innermost = around.toSorted((a, b) => compare(b.from, a.from))[0];
  return innermost && { path: file.path, hash: file.hash, ...innermost.callable };
}

const compare = (a: Point, b: Point): number => a.row - b.row || a.column - b.column;

function describeMember(member: MemberSyntax): FoundCallable {
  const { name, nameNode, node, declarator } = member;
  const isLaterDeclarator = declarator.previousSibling?.type === ",";
  return {
    start: nameNode.startIndex,
    from: (isLaterDeclarator ? declarator : node).startPosition,
    to: declarator.endPosition,
    callable: { kind: "member", line: lineOf(nameNode), signature: signatureOf(member), member: name, ...quote(node) },
  };
}

/** Only the body counts, since the sequence point at the start of `() => 1` in `() => () => 1` is the outer lambda's. */
function describeNested(node: Node, member: string): FoundCallable | undefined {
  const body = bodyOf(node);
  if (!body) return undefined;
  const name = node.childForFieldName("name");
  const signature = `${name?.text ?? ""}${parameterListOf(node)}`;
  return {
    start: node.startIndex,
    from: body.startPosition,
    to: body.endPosition,
    callable: { kind: name ? "local" : "lambda", line: lineOf(name ?? node), signature, member, ...quote(node) },
  };
}

function quote(node: Node): Pick<Callable, "text" | "expression"> {
  const expression = soleExpressionOf(node);
  return { text: sourceOf(node), ...(expression && { expression: sourceOf(expression) }) };
}
