// The imports of a Go file.
//
// Each lists `["*", local]` for the package's name in the file, and then the names that the file takes from it. `.Name`
// is a method that the file calls, of its own package or an imported one. Its own package is the import ".".

import type { SourceFile } from "../../analysis/tree-sitter/declarations.ts";
import { lineOf } from "../../analysis/tree-sitter/nodes.ts";
import type { Import, ImportedName } from "../../model/facts.ts";
import { mentionsIn } from "./mentions.ts";

/** The names that every file has. */
export const BUILT_IN: ReadonlySet<string> = new Set(
  `_ any append bool byte cap clear close comparable complex complex64 complex128 copy delete error float32 float64 imag
  int int8 int16 int32 int64 len make max min new panic print println real recover rune string uint uint8 uint16 uint32
  uint64 uintptr`.split(/\s+/),
);

const KEYWORD =
  /^(?:break|case|chan|const|continue|default|defer|else|fallthrough|for|func|go|goto|if|import|interface|map|package|range|return|select|struct|switch|type|var|nil|true|false|iota)$/;

/** The imports, with the names that the file takes from each. */
export function importsOf({ root, captured, imports, outline }: SourceFile): Import[] {
  const { bare: mentioned, selected } = mentionsIn(root);
  const taken = Map.groupBy(selected, ({ qualifier }) => qualifier);
  const packages = new Set<string | undefined>(imports.map(({ local }) => local));
  // Other files may declare the same name: each its own `init`, or one version for each platform.
  const values = outline.all.flatMap(({ kind, name }) => (kind === "type" || kind === "method" ? [] : name));
  const own = new Set([...captured("variable"), ...values].map(({ text }) => text));
  const members = outline.all.flatMap(({ kind, name }) => (kind === "method" ? name : []));
  const labels = new Set([...captured("label"), ...members].map(({ startIndex }) => startIndex));
  const used = new Set<string>();
  for (const [start, name] of mentioned) if (!labels.has(start)) used.add(name);
  const bare = [...used].filter(
    (name) => !(own.has(name) || packages.has(name) || BUILT_IN.has(name) || KEYWORD.test(name)),
  );
  const methods = new Set(
    selected.filter(({ isCalled, qualifier }) => isCalled && !packages.has(qualifier)).map(({ name }) => `.${name}`),
  );
  const namesFrom = (local: string): ImportedName[] => {
    const names = local === "." ? bare : (taken.get(local)?.map(({ name }) => name) ?? []);
    return [["*", local], ...[...new Set(names)].sort()];
  };
  return [
    ...imports.map(({ path, at, local }): Import => [path, lineOf(at), namesFrom(local.replace("*", "."))]),
    [".", 1, [...bare, ...methods].sort()],
  ];
}
