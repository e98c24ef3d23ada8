import { isTerm, itemOf, memberOf } from "../../../analysis/extract/terms.ts";
import { readType, type WrittenType } from "../../../analysis/extract/written-types.ts";
import { childrenOf, type Node, type Part, partOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import { rangeOf } from "../../../analysis/tree-sitter/ranges.ts";
import { type Implied, type ImpliedRule, implicitUse } from "../../../analysis/tree-sitter/symbols/references.ts";
import type * as term from "../../../analysis/tree-sitter/symbols/terms.ts";
import { FOREIGN } from "../../../model/symbols.ts";
import { givenTo, lastNameOf, textIn } from "../nodes.ts";
import { queryAt } from "./orm.ts";
import { fixturesNamedBy, fixtureUses } from "./pytest.ts";
import { typeNamed } from "./types.ts";

const OPERATORS = new Map(
  `+:add -:sub *:mul /:truediv //:floordiv %:mod **:pow @:matmul &:and |:or ^:xor <<:lshift >>:rshift
  ==:eq !=:eq <:lt <=:le >:gt >=:ge`
    .split(/\s+/)
    .map((pair) => pair.split(":") as [string, string]),
);
const UNARY: Readonly<Record<string, string>> = { "-": "neg", "+": "pos", "~": "invert" };
const TAKES_FIELDS = /^(?:filter(?:_by)?|exclude|a?(?:get|create|update|(?:get|update)_or_create))$/;
const CALLS_SPECIAL = /^(?:len|str|repr|iter|next|hash|bool|abs|int|float|reversed|format)$/;

function special(receiver: Part, terms: term.Terms, ...names: string[]): Implied[] {
  return names.flatMap((name) => implicitUse(memberOf(terms.of(receiver), `__${name}__`)));
}

function isAsync(node: Part): boolean {
  return node?.firstChild?.type === "async";
}

const binary: ImpliedRule = (node, terms) => {
  const [left, right] = childrenOf(node);
  const operator = textAt(node, "operator") || textAt(node, "operators");
  if (operator.endsWith("in")) return special(right, terms, "contains");
  const isInPlace = node.type === "augmented_assignment";
  const name = OPERATORS.get(isInPlace ? operator.slice(0, -1) : operator);
  if (!name) return [];
  const reflected =
    node.type === "binary_operator" && terms.of(left) === FOREIGN ? special(right, terms, `r${name}`) : [];
  return [...special(left, terms, name, ...(isInPlace ? [`i${name}`] : [])), ...reflected];
};

const subscript: ImpliedRule = (node, terms) => {
  const object = partOf(node, "value");
  if (/^[A-Z].*[a-z]/.test(lastNameOf(object))) return [];
  const verb = terms.isCaptured("written", node) ? "set" : terms.isCaptured("deleted", node) ? "del" : "get";
  return special(object, terms, `${verb}item`);
};

/** Whether what is called is a value that the file itself holds or makes, which may be an instance. */
function isHeld(callee: Node, terms: term.Terms): boolean {
  if (callee.type === "call" || callee.type === "subscript") return true;
  if (callee.type === "identifier" && terms.localAt(callee)) return !terms.localAt(callee)?.isAlias;
  const holder = textAt(callee, "object") === "self" ? terms.outline.typeAround(callee) : undefined;
  const isOwn = holder !== undefined || callee.type === "identifier";
  return isOwn && terms.outline.memberNamed(holder, lastNameOf(callee))?.kind === "variable";
}

/** The fields that a query's keywords start with, as in `filter(paid_at__isnull=True)`. */
function fieldsIn(node: Node, terms: term.Terms): Implied[] {
  const row = itemOf(queryAt(partOf(partOf(node, "function"), "object"), terms) ?? FOREIGN);
  return givenTo(node).flatMap((each) => {
    const [name] = each.type === "keyword_argument" ? textAt(each, "name").split("__") : [];
    return name ? implicitUse(memberOf(row, name), "reference", each) : [];
  });
}

const call: ImpliedRule = (node, terms) => {
  const [callee, name] = [partOf(node, "function"), lastNameOf(node)];
  if (!callee) return [];
  if (callee.type === "identifier" && CALLS_SPECIAL.test(name)) return special(givenTo(node)[0], terms, name);
  if (name === "getattr" || name === "setattr") {
    const [object, key] = givenTo(node);
    return /^\w+$/.test(textIn(key)) ? implicitUse(terms.member(object, textIn(key)), "reference") : [];
  }
  if (TAKES_FIELDS.test(name) && callee.type === "attribute") return fieldsIn(node, terms);
  if (!isHeld(callee, terms)) return fixturesNamedBy(node, name);
  const held = terms.of(callee);
  // A variable that holds a class, as `cls` does, makes an instance.
  return isTerm("class", held) ? [{ term: held, use: "call" }] : special(callee, terms, "call");
};

function namesIn({ name, args }: WrittenType): string[] {
  if (name.endsWith("Literal")) return [];
  return [name, ...(name.endsWith("Annotated") ? args.slice(0, 1) : args).flatMap(namesIn)];
}

/** The names in the quoted parts of an annotation. */
const quotedTypes: ImpliedRule = (node, terms) => {
  const bare = new Set(node.text.replace(/"[^"]*"|'[^']*'/g, "").match(/[\w.]+/g));
  const quoted = namesIn(readType(node.text)).filter((name) => /^\w/.test(name) && !bare.has(name));
  return quoted.map((name) => ({ term: typeNamed(name, node, terms), use: "type" }));
};

/** The table. */
export const implied: Record<string, ImpliedRule> = {
  call,
  subscript,
  "binary_operator comparison_operator augmented_assignment": binary,
  unary_operator: (node, terms) => special(partOf(node, 0), terms, UNARY[textAt(node, "operator")] ?? ""),
  with_item(node, terms) {
    const value = partOf(node, "value");
    const prefix = isAsync(node.parent?.parent) ? "a" : "";
    return special(value?.type === "as_pattern" ? partOf(value, 0) : value, terms, `${prefix}enter`, `${prefix}exit`);
  },
  "for_statement for_in_clause": (node, terms) =>
    special(partOf(node, "right"), terms, ...(isAsync(node) ? ["aiter", "anext"] : ["iter", "next"])),
  type: quotedTypes,
  parameters(node, terms) {
    const declaration = terms.outline.around(rangeOf(node));
    return declaration ? fixtureUses(declaration, terms) : [];
  },
};
