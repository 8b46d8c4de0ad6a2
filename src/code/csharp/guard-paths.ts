import type { Node } from "web-tree-sitter";
import { bodyOf, parametersOf, soleExpressionOf } from "./functions.ts";
import { accessOf, argumentsOf, calleeOf, isThis, LAMBDAS, operandsOf, spelledName, unwrap } from "./syntax.ts";
import type { Meaning, TypeScope } from "./type-scope.ts";

/** Syntax nodes looked at for one guard, across the locals and methods that it uses. */
const MAX_VISITED = 5000;

const WATCHER = /^(WhenAny(Value|Observable)?|ObservableForProperty|When(Value|Property)?Changed)$/;
const OBSERVABLE_TYPE = /^(System\.)?(I?Observable|Func|Predicate)</;

/** The member paths on `this` that some code reads or watches. */
export function pathsReadBy(scope: TypeScope, code: readonly Node[]): string[] {
  const paths = new Set<string>();
  const seen = new Set<number>();
  const pending = [...code];
  for (let node = pending.shift(); node && seen.size < MAX_VISITED; node = pending.shift()) {
    if (seen.has(node.id)) continue;
    seen.add(node.id);
    const { read, next } = node.type === "invocation_expression" ? readCall(scope, node) : readValue(scope, node);
    for (const path of read) paths.add(path);
    pending.unshift(...next);
  }
  return [...paths];
}

interface Reading {
  read: string[];
  next: Node[];
}

function readCall(scope: TypeScope, call: Node): Reading {
  const { name = "", receiver, preceding = [] } = calleeOf(call) ?? {};
  const values = argumentsOf(call).map(({ value }) => value);
  if (name === "nameof") return { read: [], next: [] };
  if (receiver && WATCHER.test(name)) {
    const base = isThis(receiver) ? [] : stepsOnThis(scope, receiver, true);
    const watched = values.slice(0, watchedCount(scope, call, values));
    const read = base ? watched.flatMap((value) => watchedSteps(value).map((steps) => [...base, steps].join("."))) : [];
    return { read, next: values.slice(watched.length) };
  }
  if (receiver && !isThis(receiver)) return { read: [], next: [...preceding, receiver, ...values] };
  const [callee] = operandsOf(call);
  return { read: [], next: [...behind(scope, callee && scope.meaningOf(callee)), ...values] };
}

function readValue(scope: TypeScope, node: Node): Reading {
  const { root, preceding } = chainOf(node);
  if (root.type !== "identifier" && !isThis(root)) {
    return { read: [], next: root === node ? valuesIn(node) : [...preceding, root] };
  }
  const followed = behind(scope, scope.meaningOf(node));
  const steps = followed.length > 0 ? undefined : stepsOnThis(scope, node, false);
  return { read: steps?.length ? [steps.join(".")] : [], next: [...preceding, ...followed] };
}

/** The children of a node that are evaluated, which leaves out types, constants in patterns and declared names. */
function valuesIn(node: Node): Node[] {
  if (node.type.endsWith("_pattern")) return operandsOf(node).flatMap(valuesInPattern);
  const named = ["type", "name", "parameters"].flatMap((field) => node.childrenForFieldName(field));
  const isTypeTest = /^(as|is)_expression$/.test(node.type);
  return operandsOf(node)
    .slice(0, isTypeTest ? 1 : undefined)
    .filter((child) => !named.some(({ id }) => id === child.id));
}

/** The grammar lets a pattern swallow what follows it, and reads `a is null || b` as `a is (null || b)`. */
function valuesInPattern(part: Node): Node[] {
  if (part.type.endsWith("_pattern")) return [part];
  const swallowed: Node[] = [];
  let first: Node | undefined = part;
  while (first?.type === "binary_expression") {
    swallowed.unshift(...operandsOf(first).slice(1));
    first = operandsOf(first)[0];
  }
  const isMisread =
    first &&
    (first.type === "invocation_expression" ||
      first.type === "is_pattern_expression" ||
      chainOf(first).preceding.length > 0);
  return first && isMisread ? [first, ...swallowed] : swallowed;
}

/** The code that stands behind a function, a local, or a member that holds an observable or a delegate. */
function behind(scope: TypeScope, meaning: Meaning | undefined): Node[] {
  if (!meaning) return [];
  const declared = scope.functionOf(meaning);
  if (declared) return [bodyOf(declared) ?? []].flat();
  const isFollowed =
    meaning.kind === "local" || OBSERVABLE_TYPE.test(scope.member(meaning.name)?.valueType?.text ?? "");
  return isFollowed ? scope.originsOf(meaning).map(({ value }) => value) : [];
}

function chainOf(expression: Node): { root: Node; steps: string[]; preceding: Node[] } {
  let root = expression;
  const steps: string[] = [];
  const preceding: Node[] = [];
  for (let access = accessOf(root); access; access = accessOf(root)) {
    steps.unshift(access.name);
    preceding.push(...access.preceding);
    root = access.receiver;
  }
  return { root, steps, preceding };
}

/** An undeclared name may be inherited, but it may also be a type, as in `Status.Done`, unless it must be a value. */
function stepsOnThis(scope: TypeScope, expression: Node, isValue: boolean): string[] | undefined {
  const { root, steps } = chainOf(expression);
  if (isThis(root)) return steps;
  const meaning = scope.meaningOf(root);
  if (meaning?.kind !== "member") return undefined;
  const mustBeValue = isValue || (steps.length === 0 && !isReceiver(expression));
  return mustBeValue || scope.member(meaning.name) ? [meaning.name, ...steps] : undefined;
}

const isReceiver = (node: Node): boolean => node.parent?.type === "member_access_expression";

/** The leading arguments that name properties. What follows is the selector, which gets their values. */
function watchedCount(scope: TypeScope, call: Node, values: readonly Node[]): number {
  const name = calleeOf(call)?.name;
  if (name === "WhenAny") return values.length - 1;
  if (name !== "WhenAnyValue" && name !== "WhenAnyObservable" && name !== "WhenChanged") return 1;
  const [first, second] = values;
  if (values.length !== 2 || !first || !second) return values.filter((value) => watchedSteps(value).length > 0).length;
  // `x => x.A, y => y.B` is either two properties or one and a selector. A pair must be mapped to become a guard.
  const [step] = watchedSteps(second)[0]?.split(".") ?? [];
  const isSameParameter = parametersOf(first)[0]?.name.text === parametersOf(second)[0]?.name.text;
  return step && isReceiver(call) && (isSameParameter || scope.member(step)) ? 2 : 1;
}

/** "A.B" for `x => x.A.B`, and "A" for `nameof(A)`. */
function watchedSteps(argument: Node): string[] {
  const body = LAMBDAS.includes(argument.type) ? soleExpressionOf(argument) : undefined;
  if (!body) return [spelledName(argument) ?? []].flat();
  const { root, steps } = chainOf(unwrap(body));
  const parameters = parametersOf(argument);
  return parameters.length === 1 && parameters[0]?.name.text === root.text && steps.length > 0 ? [steps.join(".")] : [];
}
