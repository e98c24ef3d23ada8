// The names that a Rust file binds, and the paths that it uses.

import { usedNames } from "../../analysis/resolve/namespaces.ts";
import type { Node } from "../../analysis/tree-sitter/grammar.ts";
import { lineOf, partOf, stringOf, textAt } from "../../analysis/tree-sitter/nodes.ts";
import type { ParsedFile } from "../../analysis/tree-sitter/parse.ts";
import type { Export, Import } from "../../model/facts.ts";
import { MODULE, TEST_MODULE } from "./crates.ts";
import { attributesOf, fromFile, marksTest, nameInFile, pathOf, usedIn } from "./syntax.ts";

const DECLARATIONS =
  "type.class type.enum type.interface type.type symbol.function symbol.constant symbol.variable declared";
const PATH_IN_TOKENS = /\b[A-Za-z_]\w*(?:::[A-Za-z_]\w*)+/g;
const STANDARD = /^(?:::)?(?:std|core|alloc|Self|Vec|String|Box|Option|Result|Default|[iuf](?:\d+|size))(?:::|$)/;

/** What a `mod` with no body stands for. */
function meaningOf(module: Node): string {
  const attributes = attributesOf(module);
  const given = attributes.find((each) => textAt(each, 0) === "path");
  const place = stringOf(partOf(given, "value")) ?? textAt(module, "name").replace(/^r#/, "");
  return (attributes.some(marksTest) ? TEST_MODULE : MODULE) + nameInFile(place, module).replaceAll("::", "/");
}

/** The names that a file imports. One in an inline module's own `use` is not the module's namesake. */
export function usesOf({ captured }: ParsedFile): [name: string, line: number, path: string, at: Node][] {
  return captured("use").flatMap((node) =>
    usedIn(node).map(([name, path]): [string, number, string, Node] => [
      name,
      lineOf(node),
      path.startsWith(`${name}::`) || path === name ? path : fromFile(path, node),
      node,
    ]),
  );
}

/** Every name that a file binds, as crates.ts describes them. */
export function exportsOf(file: ParsedFile): Export[] {
  const items = DECLARATIONS.split(" ").flatMap(file.captured);
  const uses = usesOf(file).flatMap(([name, , path, at]): Export[] => {
    if (name === "_" || (path === name && name !== "*" && at.type !== "use_declaration")) return [];
    const isOwnName = at.parent?.type !== "block" && nameInFile(name, at) !== name;
    // An inline module's names are looked up from its file, so the file has its globs too.
    const names = !isOwnName ? [name] : name === "*" ? [nameInFile(name, at), name] : [nameInFile(name, at)];
    return names.map((each) => [each, 0, path]);
  });
  const modules = file.captured("module").map((node): Export => {
    return [nameInFile(textAt(node, "name"), node), 0, partOf(node, "body") ? "" : meaningOf(node)];
  });
  const all = [...modules, ...items.map((name): Export => [nameInFile(name.text, name), 0, ""]), ...uses];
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
export function importsOf(file: ParsedFile): Import[] {
  const uses = usesOf(file).filter(([, , path]) => !STANDARD.test(path));
  const modules = file.captured("module").filter((node) => !partOf(node, "body"));
  const named = uses.map(([name, line, path]): Import => [path, line, name === "*" ? [name] : []]);
  const bound = new Set(uses.map(([name]) => name));
  return [
    ...modules.map((node): Import => [meaningOf(node), lineOf(node), []]),
    ...named,
    ...usedNames(
      [
        ...pathsIn(file),
        ...namesThroughGlobs(
          file,
          uses.map(([name, , path]) => (name === "*" ? path : "self")),
        ),
      ].filter((path) => !bound.has(path)),
      [],
    ),
  ];
}

/** The bare names that a glob may give, if the file has one: those of types, and of functions that it calls. */
function namesThroughGlobs({ root }: ParsedFile, globs: readonly string[]): string[] {
  if (globs.every((path) => path === "self")) return [];
  const called = root.descendantsOfType("call_expression").flatMap((call) => partOf(call, "function") ?? []);
  const names = [...root.descendantsOfType("type_identifier"), ...called.filter(({ type }) => type === "identifier")];
  return names.map(({ text }) => text).filter((name) => !STANDARD.test(name) && !/^(?:Ok|Err|Some|.)$/.test(name));
}
