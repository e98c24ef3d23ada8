// Python's imports: its statements, and the calls that import a module by a literal name.

import type { ImportClause } from "../../analysis/tree-sitter/declarations.ts";
import { childOf, lineOf, type Node, type Part, partOf, partsOf, textAt } from "../../analysis/tree-sitter/nodes.ts";
import { type Import, type ImportedName, namePair } from "../../model/facts.ts";
import type { Stmt } from "../../model/program.ts";
import { absoluteName } from "./names.ts";
import { argumentAt, lastNameOf, literalOf, nameIn } from "./nodes.ts";

/** The functions that import a module. Django's `include` is one, where it names a module of URLs. */
export const IMPORTER = /(?:^|\.)(?:import_module|__import__|include|import_string|resolve_name)$/;
const MODULE_NAME = /^\.*[\p{L}_][\p{L}\d_.]*$/u;

function importedByCall(call: Node): Import[] {
  const callee = lastNameOf(call);
  if (!IMPORTER.test(callee)) return [];
  const given = nameIn(argumentAt(call, "name", 0));
  // These take the name of something in a module.
  const name = /^(?:import_string|resolve_name)$/.test(callee) ? /^([\w.]+)[.:]\w+$/.exec(given ?? "")?.[1] : given;
  if (name === undefined || !MODULE_NAME.test(name) || (callee === "include" && !name.includes("urls"))) return [];
  // A relative name starts at the `package` argument, which is the file's own package unless it is a literal.
  const base = name.startsWith(".") ? literalOf(argumentAt(call, "package", 1)) : undefined;
  return [[base === undefined ? name : absoluteName(name, base), lineOf(call), [], "inline"]];
}

/** What one node imports. `import a.b as c` has the name `["*", "c"]`, and `from a import *` the name `*`. */
export function importsOf(node: Node): Import[] {
  if (node.type === "call") return importedByCall(node);
  const spelt = (name: Part): string => name?.text.replace(/[\s\\]/g, "") ?? "";
  const items = partsOf(node, "name").map(
    (item) => [spelt(partOf(item, "name") ?? item), textAt(item, "alias")] as const,
  );
  const line = lineOf(node);
  if (node.type === "import_statement")
    return items.map(([module, alias]) => [module, line, alias ? [["*", alias]] : []]);
  const names = items.map(([name, alias]): ImportedName => (alias ? [name, alias] : name));
  return [[spelt(partOf(node, "module_name")), line, childOf(node, "wildcard_import") ? ["*"] : names]];
}

/** The names that an import binds. `import a.b` binds `a`. */
export function boundBy([path, , names]: Import): Omit<ImportClause, "at">[] {
  const [top = ""] = path.split(".");
  if (names.length === 0) return [{ local: top, path: top }];
  return names.map(namePair).map(([member, local]) => ({ local, path, ...(member !== "*" && { member }) }));
}

/** The bindings that an import makes. */
export function lowerImport(written: Import): Stmt[] {
  return boundBy(written).flatMap(({ local, path, member }): Stmt[] =>
    local === "*" ? [] : [["lazy", local, member ? ["get", ["import", path], member] : ["import", path]]],
  );
}
