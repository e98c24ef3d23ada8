// The names that a Rust file binds, and the paths that it uses.

import { usedNames } from "../../analysis/resolve/namespaces.ts";
import type { SourceFile } from "../../analysis/tree-sitter/declarations.ts";
import type { Declared } from "../../analysis/tree-sitter/facts.ts";
import { lineOf, type Node, partOf, stringOf, textAt } from "../../analysis/tree-sitter/nodes.ts";
import type { ParsedFile } from "../../analysis/tree-sitter/parse.ts";
import type { Export, Import } from "../../model/facts.ts";
import { MODULE, TEST_MODULE } from "./crates.ts";
import { attributesOf, fromFile, marksTest, nameInFile, pathOf } from "./syntax.ts";

const PATH_IN_TOKENS = /\b[A-Za-z_]\w*(?:::[A-Za-z_]\w*)+/g;
const STANDARD = /^(?:::)?(?:std|core|alloc|Self|Vec|String|Box|Option|Result|Default|[iuf](?:\d+|size))(?:::|$)/;

/** What a `mod` with no body stands for. */
function meaningOf(module: Node): string {
  const attributes = attributesOf(module);
  const given = attributes.find((each) => textAt(each, 0) === "path");
  const place = stringOf(partOf(given, "value")) ?? textAt(module, "name").replace(/^r#/, "");
  return (attributes.some(marksTest) ? TEST_MODULE : MODULE) + nameInFile(place, module).replaceAll("::", "/");
}

/** Every name that a file binds, as crates.ts describes them. */
export function exportsOf(file: SourceFile, declared: readonly Declared[]): Export[] {
  const items = declared.filter(({ kind }) => kind !== "module" && kind !== "extension");
  const uses = file.imports.flatMap(({ local: name, path, at }): Export[] => {
    if (name === "_" || (path === name && name !== "*" && at.type !== "use_declaration")) return [];
    const isOwnName = at.parent?.type !== "block" && nameInFile(name, at) !== name;
    // An inline module's names are looked up from its file, so the file has its globs too.
    const names = !isOwnName ? [name] : name === "*" ? [nameInFile(name, at), name] : [nameInFile(name, at)];
    return names.map((each) => [each, 0, path]);
  });
  const modules = file.captured("module").map((node): Export => {
    return [nameInFile(textAt(node, "name"), node), 0, partOf(node, "body") ? "" : meaningOf(node)];
  });
  const all = [...modules, ...items.map(({ name, node }): Export => [nameInFile(name, node), 0, ""]), ...uses];
  const distinct = new Map(all.map((entry) => [entry.join(), entry]));
  return [...distinct.values()].filter(([, , meaning]) => !STANDARD.test(meaning));
}

/** The longest paths that a file writes outside its imports, in macros too. */
function pathsIn({ captured }: ParsedFile): string[] {
  const imports = captured("use");
  let end = 0;
  const written = [...imports, ...captured("path")]
    .sort((a, b) => a.startIndex - b.startIndex || b.endIndex - a.endIndex)
    .flatMap((node) => {
      if (node.startIndex < end) return [];
      end = node.endIndex;
      return node.type.startsWith("scoped") ? fromFile(pathOf(node), node) : [];
    });
  const inMacros = captured("tokens").flatMap((node) =>
    (node.text.replace(/"(?:[^"\\]|\\.)*"/gs, "").match(PATH_IN_TOKENS) ?? []).map((path) => fromFile(path, node)),
  );
  // A type's own file is enough, whichever of its members is used.
  return [...written, ...inMacros]
    .map((path) => path.replace(/(\b[A-Z]\w*)::.*/, "$1"))
    .filter((path) => !STANDARD.test(path));
}

/** What a file depends on: its modules, its imports, and the paths that it writes out. */
export function importsOf(file: SourceFile): Import[] {
  const uses = file.imports.filter(({ path }) => !STANDARD.test(path));
  const modules = file.captured("module").filter((node) => !partOf(node, "body"));
  const named = uses.map(({ local, path, at }): Import => [path, lineOf(at), local === "*" ? [local] : []]);
  const bound = new Set(uses.map(({ local }) => local));
  const hasGlobs = uses.some(({ local, path }) => local === "*" && path !== "self");
  const used = [...pathsIn(file), ...(hasGlobs ? namesThroughGlobs(file) : [])].filter((path) => !bound.has(path));
  return [...modules.map((node): Import => [meaningOf(node), lineOf(node), []]), ...named, ...usedNames(used, [])];
}

/** The bare names that a glob may give: those of types, and of functions that it calls. */
function namesThroughGlobs({ captured }: ParsedFile): string[] {
  return captured("bare")
    .map(({ text }) => text)
    .filter((name) => !STANDARD.test(name) && !/^(?:Ok|Err|Some|.)$/.test(name));
}
