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

/** Gives the name of the top-level function around an identifier, if the identifier is that function's first parameter. */
export function helperFinder(source: Script): (name: Identifier) => string | undefined {
  let definitions: ReturnType<typeof definitionsOf> | undefined;
  return ({ value, span }) => {
    definitions ??= definitionsOf(source);
    const [name, around] =
      definitions.find(([, each]) => each.span.start <= span.start && span.end <= each.span.end) ?? [];
    const [first] = around?.params ?? [];
    return boundNames(first?.type === "Parameter" ? first.pat : first)[0]?.value === value ? name : undefined;
  };
}
