// Lists the nodes of a syntax tree, types included, for the few files that need a closer look than the scan takes.
import type { Expression, Node, Property, Statement, TsType, VariableDeclarator } from "@swc/core";

/** The nodes that the readers in this folder tell apart. */
export type AnyNode = Expression | Statement | Property | TsType | VariableDeclarator;

/** Every node, parents first. */
export function nodesOf(items: readonly Node[]): AnyNode[] {
  const objects: object[] = [...items];
  for (const object of objects) {
    for (const key in object) {
      const child: unknown = object[key as keyof typeof object];
      if (typeof child === "object" && child !== null && key !== "span") objects.push(child);
    }
  }
  return objects.filter((object) => "type" in object) as AnyNode[];
}
