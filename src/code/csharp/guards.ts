import type { Node } from "web-tree-sitter";
import { bodyOf, parameterListOf, signatureOf, soleExpressionOf } from "./functions.ts";
import { pathsReadBy } from "./guard-paths.ts";
import type { Guard, Quoted } from "./model.ts";
import type { Meaning, TypeScope } from "./type-scope.ts";

/** The guard that an argument stands for. */
export function guardOf(scope: TypeScope, argument: Node): Guard {
  const meaning = scope.meaningOf(argument);
  return (meaning && guardNamed(scope, meaning, argument)) ?? describe(scope, argument);
}

/** What defines a guard that is given by name. Undefined when that is outside the type. */
export function guardNamed(scope: TypeScope, meaning: Meaning, use?: Node): Guard | undefined {
  const declared = scope.functionOf(meaning);
  if (declared) return describeBody(scope, declared, quoteFunction(scope, declared));

  const member = meaning.kind === "member" ? scope.member(meaning.name) : undefined;
  if (member && /^(bool|Boolean)\??$/.test(member.valueType?.text ?? "")) {
    const declaration = scope.quote(member.nameNode, signatureOf(member));
    const getter = soleExpressionOf(member.node);
    const returned = getter && scope.meaningOf(getter);
    // A flag's assignments say what it was at some time, and not what it depends on.
    const isFlag =
      !bodyOf(member.node) || returned?.name === "field" || scope.member(returned?.name ?? "")?.kind === "field";
    return isFlag ? { ...declaration, paths: [meaning.name] } : describeBody(scope, member.node, declaration);
  }

  const origins = scope.originsOf(meaning);
  // A local may be assigned again between one command and the next.
  const earlier =
    meaning.kind === "local" && use ? origins.filter(({ value }) => value.startIndex < use.startIndex) : [];
  const origin = earlier.toSorted((a, b) => a.value.startIndex - b.value.startIndex).at(-1) ?? origins[0];
  if (!origin) return undefined;
  const method = scope.functionOf(scope.meaningOf(origin.value));
  return method ? describeBody(scope, method, quoteFunction(scope, method)) : describe(scope, origin.value);
}

/** A method or local function, at its name. */
export function quoteFunction(scope: TypeScope, declaration: Node): Quoted {
  const name = declaration.childForFieldName("name") ?? declaration;
  return scope.quote(name, `${name.text}${parameterListOf(declaration)}`);
}

function describe(scope: TypeScope, expression: Node): Guard {
  return { ...scope.quote(expression), paths: pathsReadBy(scope, [expression]) };
}

function describeBody(scope: TypeScope, declaration: Node, heading: Quoted): Guard {
  const expression = soleExpressionOf(declaration);
  if (expression) return describe(scope, expression);
  return { ...heading, paths: pathsReadBy(scope, [bodyOf(declaration) ?? []].flat()) };
}
