import { eitherOf, instanceOf, isTerm, memberAt, memberOf, queryOf } from "../../../analysis/extract/terms.ts";
import type { SymbolExtractor } from "../../../analysis/language.ts";
import type { Declaration } from "../../../analysis/tree-sitter/declarations.ts";
import { childOf, childrenOf, type Node, partOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import type { Generated } from "../../../analysis/tree-sitter/symbols/definitions.ts";
import { loadSymbols } from "../../../analysis/tree-sitter/symbols/index.ts";
import { type Implied, type ImpliedRule, implicitUse } from "../../../analysis/tree-sitter/symbols/references.ts";
import * as term from "../../../analysis/tree-sitter/symbols/terms.ts";
import { type Definition, FOREIGN, type Term, UNKNOWN } from "../../../model/symbols.ts";
import { camelize, pluralize, singularize, underscore } from "../inflections.ts";
import { argumentsOf, bodyOf, optionOf, wholeName, wordOf } from "../syntax.ts";
import { tests } from "../tests.ts";

/** The methods of a model or a relation that give a relation. */
export const GIVES_RECORDS =
  /^(?:all|where|not|or|and|(?:re)?order|reverse_order|limit|offset|(?:left_(?:outer_)?)?joins|includes|preload|eager_load|references|distinct|merge|none|lock|unscoped?|excluding|missing|having|group|from|page|per|load|(?:with_)?attached_\w+)$/;

/** Those that give one record. */
export const GIVES_RECORD =
  /^(?:find(?:_by\w*|_or_\w+|_s\w+)?|create(?:_or_find_by)?|build|new|first(?:_or_\w+)?|second|last|take|sole)!?$/;

/** The framework's methods that give one of its own objects. */
export const GIVES_PLAIN = /^(?:params|request|response|flash|session|cookies|headers|logger|cache|env|errors)$/;

/** The methods of a job's class that run its `perform`. */
export const ENQUEUES = /^perform_(?:later|now|async|in|at)$/;

/** The namespace of the methods that controllers lend to views. */
export const VIEWS = "(views)";

/** The modules of the frameworks whose classes a project opens again, to add helpers to them. */
export const FRAMEWORK_MODULE =
  /^(?:Active(?:Support|Record|Model|Job|Storage)|Action(?:Controller|Dispatch|View|Mailer|Cable|Text)|Minitest|RSpec|Rails)::/;

const TABLES = "(tables)";
const MODEL_BASE = /Record(?:::Base)?$/;

/** What `A::B` stands for, where it is written in a string. */
export function constantNamed(path: string): Term {
  const [head = "", ...rest] = path.split("::");
  return memberAt(head || ["namespace", ""], rest);
}

/** A record of the model that a snake-cased name means, which may be within another: `account_entry`. */
function recordNamed(name: string): Term {
  const [outer = "", ...rest] = name.split("_");
  const nested = rest.length > 0 ? [instanceOf(memberOf(camelize(outer), camelize(rest.join("_"))))] : [];
  return eitherOf([instanceOf(camelize(name)), ...nested]);
}

/** The record that a test gets from a factory, as in `create(:user)`, or from its fixtures, as in `users(:ann)`. */
export function testRecord(call: Node, terms: term.Terms): Term | undefined {
  const [name, receiver] = [textAt(call, "method"), textAt(call, "receiver")];
  const [first, second] = argumentsOf(call);
  if (first?.type !== "simple_symbol" || !/^(?:FactoryBot)?$/.test(receiver) || !tests.isTestCode(terms.file.path))
    return undefined;
  if (/^(?:create|build|build_stubbed)_(?:list|pair)$/.test(name))
    return ["list", ["convention", recordNamed(first.text.slice(1))]];
  if (/^(?:create|build|build_stubbed|Fabricate)$/.test(name)) return recordNamed(first.text.slice(1));
  return !second && singularize(name) !== name ? recordNamed(singularize(name)) : undefined;
}

/** The model that a test's record or an association is of. */
export function modelUses(held: Term | undefined): Implied[] {
  if (isTerm("convention", held) || isTerm("list", held)) return modelUses(held[1]);
  if (isTerm("either", held)) return held[1].flatMap(modelUses);
  return isTerm("instance", held) ? [{ term: held[1], use: "type", implicit: true }] : [];
}

/** The tables that a model may have. Their columns are its members. */
export function tablesOf(node: Node): Term[] {
  if (!MODEL_BASE.test(textAt(node, "superclass"))) return [];
  const given = bodyOf(node).find((each) => textAt(each, "left") === "self.table_name");
  const words = wholeName(textAt(node, "name"), node).split("::").map(underscore);
  const names = given ? [wordOf(partOf(given, "right")) ?? ""] : [words.join("_"), words.at(-1) ?? ""].map(pluralize);
  return [...new Set(names)].map((name) => ["instance", ["get", ["namespace", TABLES], name]]);
}

/** What an association gives. */
export function associated(call: Node, name: string): Term {
  const macro = textAt(call, "method");
  if (!/^(?:belongs_to|has_)/.test(macro) || optionOf(call, "polymorphic")) return UNKNOWN;
  const isMany = macro.endsWith("many");
  const given = ["class_name", "source_type"].map((key) => wordOf(optionOf(call, key))).find(Boolean);
  const source = wordOf(optionOf(call, "source")) ?? name;
  const model = given ?? camelize(isMany || source !== name ? singularize(source) : source);
  const record: Term = ["convention", instanceOf(constantNamed(model))];
  return isMany ? ["list", record, true] : record;
}

/** Methods that only read or write a field. */
export function accessorsOf({ index }: Declaration, names: readonly string[], value: Term = UNKNOWN): Generated[] {
  return names.map((name) => ({ name, kind: "method", alias: ["symbol", index], ...(value !== UNKNOWN && { value }) }));
}

/** Each value of an enum gives a predicate, a writer and a scope. */
function enumMembers(declaration: Declaration, field: string, terms: term.Terms): Generated[] {
  const { node } = declaration;
  const [, listed, ...rest] = argumentsOf(node);
  const entries =
    listed?.type === "pair"
      ? [listed, ...rest]
      : listed?.type === "call"
        ? childrenOf(partOf(listed, "receiver"))
        : childrenOf(listed);
  const affix = (key: string): string[] => {
    const option = optionOf(node, key);
    return option ? [wordOf(option) ?? field] : [];
  };
  return entries.flatMap((entry) => {
    const word = wordOf(partOf(entry, "key") ?? entry) ?? entry.text;
    if (
      !/^\w+$/.test(word) ||
      (/^(?:prefix|suffix|default|validate|scopes|instance_methods)$/.test(word) && listed?.type === "pair")
    )
      return [];
    const name = [...affix("prefix"), word, ...affix("suffix")].join("_");
    const scopes = accessorsOf(declaration, [name, `not_${name}`], relation(node, terms));
    return [
      ...accessorsOf(declaration, [`${name}?`, `${name}!`]),
      ...scopes.map((each): Generated => ({ ...each, static: true })),
    ];
  });
}

/** A relation of the model around a node. */
export const relation: term.TermRule = (node, terms) => ["list", term.receiver(node, terms), true];

/** The methods that come with an association, an attribute or an enum. */
export function generatedByMacro(
  declaration: Declaration,
  { name, value }: Definition,
  terms: term.Terms,
): Generated[] {
  const macro = declaration.match.macro?.text ?? "";
  if (macro === "enum") return [...accessorsOf(declaration, [`${name}=`]), ...enumMembers(declaration, name, terms)];
  if (macro.endsWith("many"))
    return accessorsOf(declaration, [`${name}=`, `${singularize(name)}_ids`, `${singularize(name)}_ids=`]);
  if (!/^(?:belongs_to|has_one)$/.test(macro)) return accessorsOf(declaration, [`${name}=`, `${name}?`]);
  return accessorsOf(declaration, [`${name}=`, `build_${name}`, `create_${name}`, `create_${name}!`], value);
}

/** The attributes that a call names by its keywords, as in `User.where(email: …)` or `user.update!(email: …)`. */
export const attributeKeys: ImpliedRule = (node, terms) => {
  const [receiver, name] = [partOf(node, "receiver"), textAt(node, "method")];
  const isUpdate = /^(?:update(?:_columns)?!?|assign_attributes)$/.test(name);
  if (!receiver || !(isUpdate || GIVES_RECORD.test(name) || /^(?:where|not|order|update_all|exists\?)$/.test(name)))
    return [];
  const record = queryOf(terms.member(receiver, name), "item");
  return childrenOf(partOf(node, "arguments"), "pair").flatMap((pair) => {
    const key = childOf(pair, "hash_key_symbol");
    return key
      ? implicitUse(isUpdate ? terms.member(receiver, key.text) : memberOf(record, key.text), "reference", key)
      : [];
  });
};

const SCHEMA_QUERY = `
(call method: (identifier) @macro arguments: (_ . (string) @name) (#eq? @macro "create_table")) @definition.class
(do_block (_ (call receiver: (identifier) method: (identifier) @type arguments: (_ . (string) @name)
  (#not-match? @type "index|constraint|foreign_key")) @definition.field))`;

/** Loads the extractor for a dump of the schema, in which each table is a class and each column a field. */
export function loadSchemaSymbols(): Promise<SymbolExtractor> {
  return loadSymbols({
    grammar: "ruby",
    declarations: SCHEMA_QUERY,
    declare: ({ kind }) => ({ exported: true, ...(kind === "class" && { namespace: TABLES }) }),
    query: "",
    terms: {},
    values: {},
    isBuiltIn: () => false,
    describe(_node, { kind }, _terms, { name: written, match }) {
      const name = wordOf(written)?.replace(/^public\./, "") ?? "";
      if (kind === "class") return { name, signature: `create_table ${name}` };
      return { name, signature: `${match.type?.text} ${name}`, reader: true, value: FOREIGN };
    },
    generate: (declaration, { kind, name }) =>
      kind === "field" ? accessorsOf(declaration, [`${name}=`, `${name}?`]) : [],
    surface: () => ({}),
  });
}
