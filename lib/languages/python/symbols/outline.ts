// The list of a Python file's definitions, as it is built.
import type { Binding, Definition, Term } from "../../../model/symbols.ts";
import type { PyNode } from "../syntax.ts";
import { assign, type Scope } from "./scope.ts";

/** What the first pass over a file finds. Terms wait until every name of the file is known. */
export interface Outline {
  path: string;
  definitions: Definition[];
  imports: Binding[];
  opens: Term[];
  /** The scope inside each function and class, and the definition that each assignment makes. */
  scopes: Map<PyNode, Scope>;
  assigned: Map<PyNode, number>;
  /** Each variable and field by its parent's index and its name, with its declared type or else all its values. */
  values: Map<string, { index: number; declared?: () => Term; given: (() => Term)[] }>;
  pending: (() => void)[];
}

/** Adds a definition, and returns its index. */
export function define(
  { definitions }: Outline,
  { source }: Scope,
  node: PyNode,
  head: Omit<Definition, "line" | "endLine">,
): number {
  const parent = head.parent === undefined ? undefined : definitions[head.parent];
  const isVisible = !parent || (parent.exported === true && /^(?:class|interface|enum)$/.test(parent.kind));
  const isPublic = !head.name.startsWith("_") || (parent !== undefined && head.name.endsWith("__"));
  const lines = { line: source.lineOf(node), endLine: source.lineOf({ from: Math.max(node.from, node.to - 1) }) };
  return definitions.push({ ...head, ...lines, ...(isVisible && isPublic && { exported: true }) }) - 1;
}

/** Binds a name to a definition. At the top of a module the resolver finds it by name, with any others of that name. */
export function bindDefinition(scope: Scope, name: string, index: number, from: number, block: PyNode): void {
  assign(scope, name, { from, block, names: true, term: () => (scope.kind === "module" ? name : ["symbol", index]) });
}
