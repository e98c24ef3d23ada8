// The imports of a Go file.
//
// Each lists `["*", local]` for the package's name in the file, and then the names that the file takes from it. `.Name`
// is a method that the file calls, of its own package or an imported one. Its own package is the import ".".

import type { Node } from "../../analysis/tree-sitter/grammar.ts";
import { childrenOf, lineOf, partOf, stringOf, textAt } from "../../analysis/tree-sitter/nodes.ts";
import type { ParsedFile } from "../../analysis/tree-sitter/parse.ts";
import type { Import, ImportedName } from "../../model/facts.ts";

/** The names that every file has. */
export const BUILT_IN: ReadonlySet<string> = new Set(
  `_ any append bool byte cap clear close comparable complex complex64 complex128 copy delete error float32 float64 imag
  int int8 int16 int32 int64 len make max min new panic print println real recover rune string uint uint8 uint16 uint32
  uint64 uintptr`.split(/\s+/),
);

/** An import and the name that the file knows it by: "_" for none, "." if its names are used bare. */
export interface PackageImport {
  path: string;
  line: number;
  local: string;
}

/** The names that a package is likely to declare, the likeliest first: `chi` for `go-chi/chi/v5`. */
function likelyNames(path: string): string[] {
  const [last = "", before = ""] = path.split("/").reverse();
  const names = /^v\d+$/.test(last) ? [before, last] : [last];
  return names.flatMap((name) => [name.replace(/[-.]/g, ""), ...name.split(/[-.]/).filter((part) => part !== "go")]);
}

/** A file's imports. A package's name need not be its folder's, but Go makes a file use each, so `qualifiers` has it. */
export function packageImports(root: Node, qualifiers: ReadonlySet<string>): PackageImport[] {
  const specs = childrenOf(root, "import_declaration").flatMap((each) => each.descendantsOfType("import_spec"));
  const imports = specs.map((spec) => ({
    path: stringOf(partOf(spec, "path")) ?? "",
    line: lineOf(spec),
    local: textAt(spec, "name"),
  }));
  const free = new Set([...qualifiers].filter((name) => !imports.some(({ local }) => local === name)));
  const claim = (choose: (likely: string[]) => string | undefined): void => {
    for (const each of imports.filter(({ local }) => local === "")) {
      each.local = choose(likelyNames(each.path)) ?? "";
      free.delete(each.local);
    }
  };
  claim(([likeliest = ""]) => (free.has(likeliest) ? likeliest : undefined));
  claim((likely) => likely.find((name) => free.has(name)));
  claim((likely) => [...free].find((name) => likely.some((each) => each.includes(name) || name.includes(each))));
  claim(([likeliest]) => (free.size === 1 ? [...free][0] : likeliest));
  return imports.filter(({ path }) => path !== "");
}

/** The imports, with the names that the file takes from each. */
export function importsOf({ root, matches, captured }: ParsedFile): Import[] {
  const textsOf = (capture: string): Set<string> => new Set(captured(capture).map(({ text }) => text));
  const locals = textsOf("local");
  const taken = Map.groupBy(
    matches.filter(({ qualifier }) => qualifier),
    ({ qualifier }) => qualifier?.text ?? "",
  );
  const qualifiers = [...taken].filter(([name, uses]) => !locals.has(name) || uses.some(({ typed }) => typed));
  const imports = packageImports(root, new Set(qualifiers.map(([name]) => name)));
  const packages = new Set(imports.map(({ local }) => local));
  // Other files may declare the same name: each its own `init`, or one version for each platform.
  const own = new Set([
    ...locals,
    ...packages,
    ...["function", "constant", "variable"].flatMap((kind) => [...textsOf(`symbol.${kind}`)]),
  ]);
  const bare = [...textsOf("name")].filter((name) => !own.has(name) && !BUILT_IN.has(name));
  const methods = new Set(
    matches.flatMap(({ receiver, method }) => (method && !packages.has(receiver?.text ?? "") ? `.${method.text}` : [])),
  );
  const namesFrom = (local: string): ImportedName[] => {
    const names = local === "." ? bare : (taken.get(local)?.map(({ member }) => member?.text ?? "") ?? []);
    return [["*", local], ...[...new Set(names)].sort()];
  };
  return [
    ...imports.map(({ path, line, local }): Import => [path, line, namesFrom(local)]),
    [".", 1, [...bare, ...methods].sort()],
  ];
}
