import pluralize from "pluralize";
import {
  declaredAt,
  eitherOf,
  instanceOf,
  isTerm,
  itemOf,
  memberOf,
  queryOf,
} from "../../../analysis/extract/terms.ts";
import type { Declaration } from "../../../analysis/tree-sitter/declarations.ts";
import type { Node } from "../../../analysis/tree-sitter/nodes.ts";
import { childOf, childrenOf, lineOf, partOf, stringOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import type { Generated } from "../../../analysis/tree-sitter/symbols/definitions.ts";
import { type Implied, implicitUse } from "../../../analysis/tree-sitter/symbols/references.ts";
import * as term from "../../../analysis/tree-sitter/symbols/terms.ts";
import { type Definition, type Term, UNKNOWN } from "../../../model/symbols.ts";
import { snakeCase } from "../names.ts";
import { argumentAt, classIn, whole } from "./names.ts";

const GIVES_ROWS =
  /^(?:query|newQuery|(?:or)?[wW]here\w*|with(?:Trashed|Count|Sum|out\w+)?|onlyTrashed|has|doesntHave|orderBy\w*|latest|oldest|limit|take|skip|offset|select\w*|addSelect|(?:left|right)?[jJ]oin|groupBy|distinct|lockForUpdate|when|unless|all|cursor|lazy\w*|(?:simple|cursor)?[pP]aginate|findMany|filter|reject|sortBy\w*|values|unique|merge|each|items)$/;
const GIVES_ROW = /^(?:find|first|sole|last|create|make|forceCreate|updateOrCreate)(?:Or\w+|Where|Quietly)?$/;
const GIVES_RECEIVER =
  /^(?:fresh|refresh|load(?:Missing|Count)?|replicate|fill|forceFill|state|for|has|count|times|sequence|recycle|after(?:Making|Creating))$/;
const RELATION = /^(?:has(?:One|Many)\w*|belongsTo\w*|morph\w+)$/;
const NO_COLUMN =
  /^(?:index|unique|primary|foreign|fullText|\w+Index|drop\w*|renameIndex|engine|charset|collation|comment)$/;
const TABLES = "(tables)";

/** The last words in the names of the project's builders and collections. */
export const QUERY_CLASSES = ["builder", "collection"];

/** The links of a chain of calls, from its start. */
function chainOf(call: Node): Node[] {
  const links = [call];
  for (let inner = partOf(call, "object"); inner?.type.endsWith("call_expression"); inner = partOf(inner, "object"))
    links.push(inner);
  return links.reverse();
}

/** What `User::factory()` gives, and what a chain from it makes. */
function factoryResult(call: Node, name: string, terms: term.Terms): Term | undefined {
  if (!/^(?:factory|(?:create|make)(?:One|Many)?(?:Quietly)?)$/.test(name)) return undefined;
  const links = chainOf(call);
  const model = textAt(links[0], "name") === "factory" ? partOf(links[0], "scope") : undefined;
  if (!model) return undefined;
  if (name === "factory") return instanceOf(whole(`Database\\Factories\\${model.text.replace(/.*\\/, "")}Factory`));
  const isMany = name.includes("Many") || links.some((each) => /^(?:count|times)$/.test(textAt(each, "name")));
  const row = instanceOf(terms.of(model));
  return isMany || /^\d/.test(argumentAt(links[0], 0)?.text ?? "") ? ["list", row] : row;
}

/** What a call of a method gives, if it may be one of a model, a query, a collection or a factory. */
export function eloquentResult(call: Node, method: Term, terms: term.Terms): Term | undefined {
  const name = textAt(call, "name");
  const made = factoryResult(call, name, terms);
  if (made) return ["convention", made, ["call", method]];
  if (RELATION.test(name) && textAt(call, "object") === "$this") {
    const related = classIn(argumentAt(call, 0), terms);
    return ["convention", ["list", related ? ["convention", instanceOf(related)] : UNKNOWN, true], ["call", method]];
  }
  const isGet =
    name === "get" && argumentAt(call, 0)?.type !== "variable_name" && stringOf(argumentAt(call, 0)) === undefined;
  if (GIVES_RECEIVER.test(name) && call.type !== "scoped_call_expression") return queryOf(method, "receiver");
  if (GIVES_ROWS.test(name) || isGet) return queryOf(method, "items");
  return GIVES_ROW.test(name) ? queryOf(method, "item") : undefined;
}

/** The columns that a query names: `where('email', …)`, or the keys in `create([…])`. */
export function columnUses(call: Node, method: Term): Implied[] {
  const [name, first] = [textAt(call, "name"), argumentAt(call, 0)];
  if (
    !isTerm("get", method) ||
    !/^(?:(?:or)?[wW]here(?:Not)?(?:In|Null)?|orderBy(?:Desc)?|pluck|create|update|fill|firstOrCreate|updateOrCreate|with|load)$/.test(
      name,
    )
  )
    return [];
  const keys = first?.type === "array_creation_expression" ? childrenOf(first).map((each) => partOf(each, 0)) : [first];
  const row: Term = /^(?:update|fill|load)$/.test(name)
    ? eitherOf([method[1], ["item", method[1]]])
    : queryOf(method, "item");
  return keys.flatMap((key) => {
    const column = stringOf(key) ?? "";
    return /^[a-z]\w{0,40}$/.test(column) ? implicitUse(memberOf(row, column), "reference", key) : [];
  });
}

/** The table of a class, if it may be a model. Its columns are the model's members. */
export function tableOf(declaration: Declaration, { file, outline }: term.Terms): Term[] {
  const base = childOf(declaration.node, "base_clause")?.text ?? "";
  if (!/(?:Model|Authenticatable|Pivot)$/.test(base) && !(base && /(?:^|\/)Models\//.test(file.path))) return [];
  const given = stringOf(outline.memberNamed(declaration, "table")?.match.default);
  const name = given ?? snakeCase(declaration.name.text).replace(/[a-z]+$/, (word) => pluralize(word));
  return [["instance", declaredAt(TABLES, [name])]];
}

/** The tables that a migration makes or adds to. Those of one name are one class. */
function tablesIn({ node }: Declaration): Generated[] {
  return node.descendantsOfType("scoped_call_expression").flatMap((call): Generated[] => {
    const table =
      /^(?:create|table)$/.test(textAt(call, "name")) &&
      textAt(call, "scope").endsWith("Schema") &&
      stringOf(argumentAt(call, 0));
    if (!table) return [];
    const members = call.descendantsOfType("member_call_expression").flatMap((each): Generated[] => {
      const type = partOf(each, "object")?.type === "variable_name" ? textAt(each, "name") : "";
      const name = type && !NO_COLUMN.test(type) && stringOf(argumentAt(each, Number(type === "renameColumn")));
      return name ? [{ name, kind: "field", line: lineOf(each), signature: `${type} ${name}` }] : [];
    });
    return [{ name: table, kind: "class", line: lineOf(call), parent: undefined, namespace: TABLES, members }];
  });
}

/** The call that makes a relation, if a method returns one. */
export function relationIn(declaration: Declaration, { outline }: term.Terms): Node | undefined {
  const starts = outline.capturedIn(declaration, "returned").map((each) => chainOf(each)[0]);
  return starts.find((each) => textAt(each, "object") === "$this" && RELATION.test(textAt(each, "name")));
}

/** The name by which a method is called on a query, if it is a scope. */
export function scopeNameOf({ node, name }: Declaration): string | undefined {
  if (/\bScope\b/.test(textAt(node, "attributes"))) return name.text;
  return /^scope(\p{Lu}.*)/u.exec(name.text)?.[1]?.replace(/^./u, (letter) => letter.toLowerCase());
}

/** What Eloquent makes of a method: a scope, an attribute, or a relation's property. */
export function generatedByMethod(
  declaration: Declaration,
  { name, value }: Definition,
  terms: term.Terms,
): Generated[] {
  if (name === "up" && /migrations\//i.test(terms.file.path)) return tablesIn(declaration);
  const alias: Term = ["symbol", declaration.index];
  const scope = scopeNameOf(declaration);
  if (scope && scope !== name)
    return [
      {
        name: scope,
        kind: "method",
        static: true,
        alias,
        value: ["list", term.receiver(declaration.name, terms), true],
      },
    ];
  const [, verb, attribute] = /^(get|set)(\p{Lu}.*)Attribute$/u.exec(name) ?? [];
  if (attribute)
    return [
      { name: snakeCase(attribute), kind: "field", accessor: true, alias, ...(verb === "get" && value && { value }) },
    ];
  if (/(?:^|\\)Attribute$/.test(textAt(declaration.node, "return_type")))
    return [{ name: snakeCase(name), kind: "field", accessor: true, alias }];
  const relation = relationIn(declaration, terms);
  if (!relation) return [];
  const rows = terms.of(relation);
  return [
    {
      name,
      kind: "field",
      accessor: true,
      alias,
      value: textAt(relation, "name").includes("Many") ? rows : itemOf(rows),
    },
  ];
}

/** What a facade passes its static calls on to. Only the container may know. */
export function facadeOf(declaration: Declaration, terms: term.Terms): Term {
  const accessor = terms.outline.memberNamed(declaration, "getFacadeAccessor");
  const held = accessor && classIn(terms.outline.capturedIn(accessor, "returned")[0], terms);
  return held ? ["convention", instanceOf(held)] : UNKNOWN;
}
