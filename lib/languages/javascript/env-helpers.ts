// Finds the helper, such as `required(name)`, in which a variable is read under a name that the caller gives.
import type { Identifier, Node, Param, Pattern, Span } from "@swc/core";
import { boundNames, declarationIn, type Script } from "./syntax.ts";

type Definition = Node & { span: Span; params?: (Param | Pattern)[] };

function definitionsOf({ items }: Script): [name: string | undefined, value: Definition][] {
  return items.flatMap((item): [string | undefined, Definition][] => {
    const node = declarationIn(item);
    if (node.type === "FunctionDeclaration" || node.type === "FunctionExpression")
      return [[node.identifier?.value, node]];
    if (node.type !== "VariableDeclaration") return [];
    return node.declarations.flatMap(({ id, init }): [string | undefined, Definition][] =>
      init?.type === "ArrowFunctionExpression" || init?.type === "FunctionExpression"
        ? [[boundNames(id)[0]?.value, init]]
        : [],
    );
  });
}

/** The name of the top-level function around an identifier, if the identifier is that function's first parameter. */
function helperAround(definitions: ReturnType<typeof definitionsOf>, { value, span }: Identifier): string | undefined {
  const [name, around] =
    definitions.find(([, each]) => each.span.start <= span.start && span.end <= each.span.end) ?? [];
  const [first] = around?.params ?? [];
  return boundNames(first?.type === "Parameter" ? first.pat : first)[0]?.value === value ? name : undefined;
}

/** The functions whose first parameter is one of the `keys`, or is `passed` on to another such function. */
export function helpersOf(
  source: Script,
  keys: readonly Identifier[],
  passed: readonly [callee: string, argument: Identifier][],
): Set<string> {
  const definitions = keys.length > 0 ? definitionsOf(source) : [];
  const around = (name: Identifier): string | [] => helperAround(definitions, name) ?? [];
  const helpers = new Set(keys.flatMap(around));
  for (const helper of helpers) {
    for (const outer of passed.flatMap(([callee, name]) => (callee === helper ? around(name) : []))) helpers.add(outer);
  }
  return helpers;
}
