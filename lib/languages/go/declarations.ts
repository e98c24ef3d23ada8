// What a Go file declares and imports.

import type {
  Declaration,
  DeclarationSyntax,
  Head,
  ImportClause,
  SourceFile,
} from "../../analysis/tree-sitter/declarations.ts";
import { childrenOf, partOf, stringOf, textAt } from "../../analysis/tree-sitter/nodes.ts";
import type { ParsedFile } from "../../analysis/tree-sitter/parse.ts";
import { dirOf } from "../../base/files/paths.ts";
import type { Definition } from "../../model/symbols.ts";
import { mentionsIn } from "./mentions.ts";
import { parsing } from "./syntax.ts";

const QUERY = `
(source_file (type_declaration [(type_spec name: (_) @name) (type_alias name: (_) @name type: (_) @type)] @definition.type))
(function_declaration name: (_) @name result: (_)? @type) @definition.function
(method_declaration name: (_) @name result: (_)? @type) @definition.method
(source_file (const_declaration (const_spec (identifier) @name type: (_)? @type value: (_)? @value) @definition.constant))
(source_file (var_declaration [
  (var_spec (identifier) @name type: (_)? @type value: (_)? @value) @definition.variable
  (var_spec_list (var_spec (identifier) @name type: (_)? @type value: (_)? @value) @definition.variable)]))

(parameter_declaration (identifier) @variable)
(short_var_declaration left: (expression_list (identifier) @variable))
(range_clause left: (expression_list (identifier) @variable))`;

const KINDS: Record<string, Definition["kind"]> = { struct_type: "class", interface_type: "interface" };

function declare({ node, name, parent }: Declaration, { path }: SourceFile): Head {
  return {
    exported: /^\p{Lu}/u.test(name.text),
    ...(node.type === "type_spec" && { kind: KINDS[partOf(node, "type")?.type ?? ""] ?? "type" }),
    ...(parent === undefined && { namespace: `${dirOf(path).replaceAll(".", "_")}/` }),
  };
}

/** The names that a package is likely to declare, the likeliest first: `chi` for `go-chi/chi/v5`. */
function likelyNames(path: string): string[] {
  const [last = "", before = ""] = path.split("/").reverse();
  const names = /^v\d+$/.test(last) ? [before, last] : [last];
  return names.flatMap((name) => [name.replace(/[-.]/g, ""), ...name.split(/[-.]/).filter((part) => part !== "go")]);
}

/** A package's name need not be its folder's, but Go makes a file use each, so it stands before a dot. `_` binds none. */
function imports({ root, captured }: ParsedFile): ImportClause[] {
  const specs = childrenOf(root, "import_declaration").flatMap((each) => each.descendantsOfType("import_spec"));
  const clauses = specs.map((at) => ({
    path: stringOf(partOf(at, "path")) ?? "",
    local: textAt(at, "name").replace(".", "*"),
    at,
  }));
  const free = new Set(mentionsIn(root).selected.flatMap(({ qualifier }) => qualifier ?? []));
  for (const { local } of clauses) free.delete(local);
  const claim = (choose: (likely: string[]) => string | undefined): void => {
    for (const each of clauses.filter(({ local }) => local === "")) {
      each.local = choose(likelyNames(each.path)) ?? "";
      free.delete(each.local);
    }
  };
  claim(([likeliest = ""]) => (free.has(likeliest) ? likeliest : undefined));
  claim((likely) => likely.find((name) => free.has(name)));
  if (clauses.some(({ local }) => local === "")) {
    // The guesses that follow pass over variables. What stands before a type's name is surely a package.
    const packages = new Set(root.descendantsOfType("qualified_type").map((each) => textAt(each, "package")));
    for (const { text } of captured("variable")) if (!packages.has(text)) free.delete(text);
  }
  claim((likely) => [...free].find((name) => likely.some((each) => each.includes(name) || name.includes(each))));
  claim(([likeliest]) => (free.size === 1 ? [...free][0] : likeliest));
  return clauses.filter(({ path }) => path !== "");
}

/** The rules. */
export const declarations: DeclarationSyntax = { ...parsing, declarations: QUERY, declare, imports };
