import type { Node } from "web-tree-sitter";
import type { TextFile } from "../../workspace/workspace.ts";
import { type MemberSyntax, typesIn } from "./declarations.ts";
import { bodyOf, returnedBy } from "./functions.ts";
import { generatedNames } from "./generated-names.ts";
import { localNamedBy } from "./locals.ts";
import type { Quoted } from "./model.ts";
import type { ParsedFile } from "./parser.ts";
import {
  accessOf,
  calleeOf,
  initializerOf,
  isThis,
  lineOf,
  operandsOf,
  simpleName,
  sourceOf,
  unwrap,
} from "./syntax.ts";
import { isMemberInitializer } from "./write-sites.ts";

/** Expressions looked at while following one name to its values. */
const MAX_FOLLOWED = 200;

/** What a name means inside a type. A member may be inherited, and then has no declaration here. */
export type Meaning = { kind: "local"; name: string; node: Node } | { kind: "member"; name: string };

export interface Definition {
  value: Node;
  /** The assignment that gives the value, or the declared name that it initializes or is returned from. */
  site: Node;
}

/** Resolves names across the parts of one type, for as long as their trees live. */
export class TypeScope {
  private readonly members: MemberSyntax[];
  private readonly assignments: Node[];

  constructor(
    private readonly parsed: readonly ParsedFile[],
    fullName: string,
  ) {
    const types = parsed.flatMap(({ roots }) => roots.flatMap(typesIn)).filter((type) => type.fullName === fullName);
    this.members = types.flatMap((type) => type.members);
    this.assignments = this.members.flatMap(({ declarator }) => declarator.descendantsOfType("assignment_expression"));
  }

  quote(at: Node, text = sourceOf(at)): Quoted {
    const { path, hash } = this.fileOf(at);
    return { path, hash, line: lineOf(at), text };
  }

  /** The declaration with this name, or else the one that the name is generated from. */
  member(name: string): MemberSyntax | undefined {
    const named = this.members.filter((member) => member.name === name);
    return (
      named.find(({ node }) => bodyOf(node)) ??
      named.at(-1) ??
      this.members.find((member) => generatedNames(member).includes(name))
    );
  }

  /** For `name` and `this.name`. */
  meaningOf(expression: Node): Meaning | undefined {
    const access = accessOf(expression);
    if (access) return isThis(access.receiver) ? { kind: "member", name: access.name } : undefined;
    if (expression.type !== "identifier") return undefined;
    const name = simpleName(expression);
    const node = localNamedBy(expression);
    return node ? { kind: "local", name, node } : { kind: "member", name };
  }

  /** The local function or method that a meaning stands for. */
  functionOf(meaning: Meaning | undefined): Node | undefined {
    const node = meaning?.kind === "member" ? this.member(meaning.name)?.node : meaning?.node;
    return node && /^(method_declaration|local_function_statement)$/.test(node.type) ? node : undefined;
  }

  /** The expressions that a name's value can come from, seen through other names, `??`, `?:` and the type's methods. */
  originsOf(meaning: Meaning): Definition[] {
    const origins: Definition[] = [];
    const seen = new Set<number>();
    const pending = this.definitionsOf(meaning);
    for (let next = pending.shift(); next && seen.size < MAX_FOLLOWED; next = pending.shift()) {
      const value = unwrap(next.value);
      if (seen.has(value.id) || /^(null_literal|default_expression|throw_expression)$/.test(value.type)) continue;
      seen.add(value.id);
      const further = this.sourcesOf({ value, site: next.site });
      if (further.length > 0) pending.unshift(...further);
      else origins.push({ value, site: next.site });
    }
    return origins;
  }

  private sourcesOf({ value, site }: Definition): Definition[] {
    const operands = operandsOf(value);
    if (value.type === "assignment_expression")
      return operands.slice(1).map((right) => ({ value: right, site: value }));
    if (value.type === "conditional_expression") return operands.slice(1).map((branch) => ({ value: branch, site }));
    if (value.childForFieldName("operator")?.type === "??") return operands.map((side) => ({ value: side, site }));
    const callee = calleeOf(value) && operands[0];
    const meaning = this.meaningOf(callee ?? value);
    // A call stands for what its method returns, and a method's bare name stands for the method.
    return meaning && Boolean(callee) === Boolean(this.functionOf(meaning)) ? this.definitionsOf(meaning) : [];
  }

  private definitionsOf(meaning: Meaning): Definition[] {
    const member = meaning.kind === "member" ? this.member(meaning.name) : undefined;
    const declarator = meaning.kind === "local" ? meaning.node : member?.declarator;
    const site = declarator?.childForFieldName("name");
    const values = declarator ? [initializerOf(declarator) ?? [], returnedBy(declarator)].flat() : [];
    const assigned = this.assignments.flatMap((assignment) => {
      const [left, value] = operandsOf(assignment);
      if (!left || !value || simpleName(left) !== meaning.name || isMemberInitializer(assignment)) return [];
      const target = this.meaningOf(left);
      const isSame = target?.kind === "local" ? target.node.id === declarator?.id : target?.kind === meaning.kind;
      // A setter's `_command = value` passes on what someone else made.
      return isSame && this.meaningOf(value)?.name !== "value" ? [{ value, site: assignment }] : [];
    });
    return [...(site ? values.map((value) => ({ value, site })) : []), ...assigned];
  }

  private fileOf(node: Node): TextFile {
    const holder = this.parsed.find(({ roots }) => roots.some(({ tree }) => tree === node.tree));
    if (!holder) throw new Error("The node belongs to none of the type's files.");
    return holder.file;
  }
}
