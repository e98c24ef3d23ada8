// Finds the helper, such as `required(name)`, in which a variable is read under a name that the caller gives.
import type { Node, Param, Pattern, Span } from "@swc/core";
import { boundNames, type Source } from "./syntax.ts";

type Definition = Node & { span: Span; params?: (Param | Pattern)[] };

function definitionsOf({ items }: Source): [name: string | undefined, value: Definition][] {
  return items.flatMap((item): [string | undefined, Definition][] => {
    const node = item.type === "ExportDeclaration" ? item.declaration : item;
    if (node.type === "FunctionDeclaration") return [[node.identifier.value, node]];
    if (node.type !== "VariableDeclaration") return [];
    return node.declarations.flatMap(({ id, init }): [string | undefined, Definition][] =>
      init?.type === "ArrowFunctionExpression" || init?.type === "FunctionExpression"
        ? [[boundNames(id)[0]?.value, init]]
        : [],
    );
  });
}

/** The name of the top-level function around an identifier, if the identifier is that function's first parameter. */
export function helperAround(source: Source, { value, span }: { value: string; span: Span }): string | undefined {
  const [name, around] =
    definitionsOf(source).find(([, each]) => each.span.start <= span.start && span.end <= each.span.end) ?? [];
  const [first] = around?.params ?? [];
  return boundNames(first?.type === "Parameter" ? first.pat : first)[0]?.value === value ? name : undefined;
}
