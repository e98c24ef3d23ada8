// Python's imports: its statements, and the calls that import a module by a literal name.
import { type Import, type ImportedName, namePair } from "../../model/facts.ts";
import type { Stmt } from "../../model/program.ts";
import { nameIn } from "./env.ts";
import { absoluteName } from "./names.ts";
import { argumentAt, lastNameOf, stringOf } from "./nodes.ts";
import type { PyNode, PySource } from "./syntax.ts";

/** Django's `include` is one, where it names a module of URLs. */
const IMPORTERS = new Set(["import_module", "__import__", "include", "import_string", "resolve_name"]);
const MODULE_NAME = /^\.*[\p{L}_][\p{L}\d_.]*$/u;

function importedByCall(source: PySource, call: PyNode): Import[] {
  const callee = lastNameOf(source, call.children[0]);
  if (!IMPORTERS.has(callee)) return [];
  const given = nameIn(source, argumentAt(source, call, "name", 0));
  // These take the name of something in a module.
  const name = /^(?:import_string|resolve_name)$/.test(callee) ? /^([\w.]+)[.:]\w+$/.exec(given ?? "")?.[1] : given;
  if (name === undefined || !MODULE_NAME.test(name) || (callee === "include" && !name.includes("urls"))) return [];
  // A relative name starts at the `package` argument, which is the file's own package unless it is a literal.
  const base = name.startsWith(".") ? stringOf(source, argumentAt(source, call, "package", 1)) : undefined;
  return [[base === undefined ? name : absoluteName(name, base), source.lineOf(call), [], "inline"]];
}

/** What one node imports. `import a.b as c` has the name `["*", "c"]`, and `from a import *` the name `*`. */
export function importsOf(source: PySource, node: PyNode): Import[] {
  if (node.type === "call") return importedByCall(source, node);
  if (node.type !== "import_statement" && node.type !== "import_from_statement") return [];
  const spelt = (name: PyNode): string => source.textOf(name).replace(/[\s\\]/g, "");
  const items = node.children.map((item) => (item.type === "aliased_import" ? item.children : [item]).map(spelt));
  const line = source.lineOf(node);
  if (node.type === "import_statement")
    return items.map(([module = "", alias]) => [module, line, alias ? [["*", alias]] : []]);
  const [[module = ""] = [], ...names] = items;
  return [[module, line, names.map(([name = "", alias]): ImportedName => (alias ? [name, alias] : name))]];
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
