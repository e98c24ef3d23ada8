// The imports of a Go file.
//
// Each lists `["*", local]` for the package's name in the file, and then the names that the file takes from it. `.Name`
// is a method that the file calls, of its own package or an imported one. Its own package is the import ".".

import type { SourceFile } from "../../analysis/tree-sitter/declarations.ts";
import { lineOf } from "../../analysis/tree-sitter/nodes.ts";
import type { Import, ImportedName } from "../../model/facts.ts";

/** The names that every file has. */
export const BUILT_IN: ReadonlySet<string> = new Set(
  `_ any append bool byte cap clear close comparable complex complex64 complex128 copy delete error float32 float64 imag
  int int8 int16 int32 int64 len make max min new panic print println real recover rune string uint uint8 uint16 uint32
  uint64 uintptr`.split(/\s+/),
);

/** The imports, with the names that the file takes from each. */
export function importsOf({ matches, captured, imports, outline }: SourceFile): Import[] {
  const textsOf = (capture: string): Set<string> => new Set(captured(capture).map(({ text }) => text));
  const taken = Map.groupBy(
    matches.filter(({ qualifier }) => qualifier),
    ({ qualifier }) => qualifier?.text ?? "",
  );
  const packages = new Set(imports.map(({ local }) => local));
  // Other files may declare the same name: each its own `init`, or one version for each platform.
  const values = outline.all.filter(({ kind }) => kind !== "type" && kind !== "method");
  const own = new Set([...textsOf("variable"), ...packages, ...values.map(({ name }) => name.text)]);
  const bare = [...textsOf("used")].filter((name) => !own.has(name) && !BUILT_IN.has(name));
  const methods = new Set(
    matches.flatMap(({ receiver, method }) => (method && !packages.has(receiver?.text ?? "") ? `.${method.text}` : [])),
  );
  const namesFrom = (local: string): ImportedName[] => {
    const names = local === "." ? bare : (taken.get(local)?.map((each) => each.taken?.text ?? "") ?? []);
    return [["*", local], ...[...new Set(names)].sort()];
  };
  return [
    ...imports.map(({ path, at, local }): Import => [path, lineOf(at), namesFrom(local.replace("*", "."))]),
    [".", 1, [...bare, ...methods].sort()],
  ];
}
