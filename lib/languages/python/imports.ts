// Python's import statements.
import { type Import, type ImportedName, namePair } from "../../model/facts.ts";
import type { Stmt } from "../../model/program.ts";
import { type PyNode, type PySource, splitAt } from "./syntax.ts";

/** What one statement imports. `import a.b as c` has the name `["*", "c"]`, and `from a import *` the name `*`. */
export function importsOf(source: PySource, node: PyNode): Import[] {
  const join = (nodes: PyNode[]): string => nodes.map(source.textOf).join("");
  const keyword = node.children.findIndex(({ type }) => type === "import");
  const listed = node.children.slice(keyword + 1).filter(({ type }) => type !== "(" && type !== ")");
  const items = splitAt(listed, ",").map((item) => splitAt(item, "as").map(join));
  const line = source.lineOf(node);
  if (keyword === 0) return items.map(([module = "", alias]) => [module, line, alias ? [["*", alias]] : []]);
  const names = items.map(([name = "", alias]): ImportedName => (alias ? [name, alias] : name));
  return [[join(node.children.slice(1, keyword)), line, names.length > 0 ? names : ["*"]]];
}

/** The bindings that an import makes. */
export function lowerImport([specifier, , names]: Import): Stmt[] {
  const top = specifier.split(".")[0] ?? "";
  if (names.length === 0) return [["lazy", top, ["import", top]]];
  return names.flatMap((name): Stmt[] => {
    if (name === "*") return [];
    const [imported, local] = namePair(name);
    return [["lazy", local, imported === "*" ? ["import", specifier] : ["get", ["import", specifier], imported]]];
  });
}
