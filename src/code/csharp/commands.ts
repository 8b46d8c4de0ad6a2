import type { Node } from "web-tree-sitter";
import type { MemberSyntax } from "./declarations.ts";
import { soleExpressionOf } from "./functions.ts";
import { commandAttributeOf } from "./generated-names.ts";
import { pathsReadBy } from "./guard-paths.ts";
import { guardNamed, guardOf, quoteFunction } from "./guards.ts";
import type { CommandCreation, Guard, Place, Quoted } from "./model.ts";
import { withSyntax } from "./parser.ts";
import { type Argument, argumentsOf, calleeOf, LAMBDAS, simpleName, sourceOf, spelledName, unwrap } from "./syntax.ts";
import type { TypePart } from "./type-parts.ts";
import { type Definition, TypeScope } from "./type-scope.ts";

export async function findCommandCreation(
  parts: readonly TypePart[],
  name: string,
  runs: Place | undefined,
): Promise<CommandCreation | undefined> {
  const owner = parts[0]?.type.owner;
  if (owner === undefined) return undefined;
  return withSyntax(
    parts.map(({ file }) => file),
    (parsed) => {
      const scope = new TypeScope(parsed, owner);
      const member = scope.member(name);
      const attribute = member && commandAttributeOf(member);
      if (attribute) return generatedCommand(scope, member, attribute);
      const origins = scope.originsOf({ kind: "member", name: member?.name ?? name });
      const creations = origins.map((origin) => writtenCommand(scope, origin));
      const whole = creations.filter(({ execute }) => execute);
      const running = whole.filter(({ execute }) => execute?.path === runs?.path && execute?.line === runs?.line);
      const [first, ...rivals] = [running, whole, creations].find((group) => group.length > 0) ?? [];
      return first && rivals.some(({ guard }) => guard?.text !== first.guard?.text)
        ? { ...first, contested: true }
        : first;
    },
  );
}

function generatedCommand(scope: TypeScope, method: MemberSyntax, attribute: Node): CommandCreation {
  const execute = quoteFunction(scope, method.node);
  const argument = argumentsOf(attribute).find(({ name }) => name === "CanExecute")?.value;
  const name = argument && spelledName(argument);
  const guard =
    name && (guardNamed(scope, { kind: "member", name }) ?? { ...scope.quote(argument, name), paths: [name] });
  return { ...execute, text: `[${sourceOf(attribute)}] ${execute.text}`, execute, ...(guard && { guard }) };
}

function writtenCommand(scope: TypeScope, { value, site }: Definition): CommandCreation {
  const text = site.type === "identifier" ? `${site.text} ${operatorBefore(value)} ${sourceOf(value)}` : sourceOf(site);
  const { given, chained } = takeApart(value);
  const argument = (position: number, name: RegExp): Node | undefined =>
    (given.find((each) => name.test(each.name ?? "")) ?? (given[position]?.name ? undefined : given[position]))?.value;
  const execute = executeOf(scope, argument(0, /^(execute|action)/i));
  const guard = chainedGuard(scope, argument(1, /^(can|predicate)/i), chained);
  return { ...scope.quote(site, text), ...(execute && { execute }), ...(guard && { guard }) };
}

function operatorBefore(value: Node): string {
  return /^(arrow_expression_clause|return_statement)$/.test(value.parent?.type ?? "") ? "=>" : "=";
}

/** The arguments that make the command, and the calls chained on to it, such as `.ObservesProperty(...)`. */
function takeApart(value: Node): { given: Argument[]; chained: Node[] } {
  const chained: Node[] = [];
  for (let node: Node | undefined = value; node; node = calleeOf(node)?.receiver) {
    if (isCreation(node)) return { given: argumentsOf(node), chained };
    chained.unshift(node);
  }
  return { given: [], chained: [] };
}

function isCreation(node: Node): boolean {
  if (node.type.endsWith("object_creation_expression")) return true;
  const callee = calleeOf(node);
  if (!callee) return false;
  const isFactory = /^(Create|From)/.test(callee.name) && /Command(Factory)?$/i.test(simpleName(callee.receiver));
  return isFactory || /^(Create|Make|New)\w*Command$/.test(callee.name);
}

/** `Save` from `new Action(Save)`. */
function withoutDelegateCreation(value: Node): Node {
  const isDelegate = /^(Action|Func|Predicate)$/.test(simpleName(value.childForFieldName("type")));
  return (isDelegate && argumentsOf(value)[0]?.value) || value;
}

/** Undefined for what is no function, as in `new SaveCommand(this)` or `new SaveCommand(store)`. */
function executeOf(scope: TypeScope, argument: Node | undefined): Quoted | undefined {
  if (!argument) return undefined;
  const value = withoutDelegateCreation(argument);
  if (LAMBDAS.includes(value.type)) return scope.quote(value);
  const meaning = scope.meaningOf(value);
  const declared = scope.functionOf(meaning);
  if (declared) return quoteFunction(scope, declared);
  if (!meaning) return value.type === "member_access_expression" ? scope.quote(value) : undefined;
  if (meaning.kind === "member" && !scope.member(meaning.name)) return scope.quote(value);
  const lambda = scope.originsOf(meaning).find((origin) => LAMBDAS.includes(origin.value.type));
  return lambda && scope.quote(lambda.value);
}

/** Prism's ObservesCanExecute stands in for the guard argument, and its ObservesProperty adds to what is watched. */
function chainedGuard(scope: TypeScope, argument: Node | undefined, chained: readonly Node[]): Guard | undefined {
  const observed = (method: string): Node[] =>
    chained
      .filter((call) => calleeOf(call)?.name === method)
      .flatMap((call) => argumentsOf(call).flatMap(({ value }) => soleExpressionOf(value) ?? []))
      .map(unwrap);
  const source = observed("ObservesCanExecute")[0] ?? (argument && withoutDelegateCreation(argument));
  if (!source || !canBeGuard(scope, source)) return undefined;
  const guard = guardOf(scope, source);
  return { ...guard, paths: [...new Set([...guard.paths, ...pathsReadBy(scope, observed("ObservesProperty"))])] };
}

/** A second argument can also be a label, an option or a service. */
function canBeGuard(scope: TypeScope, argument: Node): boolean {
  if (/_literal$|^(this|default_expression)$/.test(argument.type) || /^\w*Options\./.test(argument.text)) return false;
  const meaning = scope.meaningOf(argument);
  const declared =
    meaning?.kind === "local" ? meaning.node.childForFieldName("type") : scope.member(meaning?.name ?? "")?.valueType;
  return !declared || /bool|Predicate/i.test(declared.text);
}
