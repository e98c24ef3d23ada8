// Describes PHP's types, members and variables.

import { parameter, withTrailingDefaults } from "../../../analysis/extract/calls.ts";
import { heldOf, isTerm, itemOf, memberOf } from "../../../analysis/extract/terms.ts";
import { leadingType, tagged } from "../../../analysis/extract/written-types.ts";
import type { Declaration } from "../../../analysis/tree-sitter/declarations.ts";
import type { Node, Part } from "../../../analysis/tree-sitter/nodes.ts";
import { childOf, childrenOf, enclosing, lineOf, partOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import type { Captures } from "../../../analysis/tree-sitter/parse.ts";
import { rangeOf } from "../../../analysis/tree-sitter/ranges.ts";
import type { Described, Generated } from "../../../analysis/tree-sitter/symbols/definitions.ts";
import * as term from "../../../analysis/tree-sitter/symbols/terms.ts";
import { weaklyMemoized } from "../../../base/memoized.ts";
import { type Definition, type Parameter, type Term, UNKNOWN } from "../../../model/symbols.ts";
import { snakeCase } from "../names.ts";
import { basesOf, modifiersOf } from "../syntax.ts";
import { facadeOf, generatedByMethod, relationIn, scopeNameOf, tableOf } from "./eloquent.ts";
import { documented, taggedValue } from "./names.ts";

const CATCH_ALL = ["__call", "__callStatic", "__get"];
const CALLED_IMPLICITLY = /^(?:__(?!construct)\w+|offset(?:Get|Set|Exists|Unset)|getIterator|jsonSerialize)$/;
const CALLS_WITH_ITEM =
  /^(?:each|map|flatMap|mapWithKeys|filter|reject|first|contains|every|sum|(?:sort|group|key)By\w*)$/;

function parametersOf(node: Node): Parameter[] {
  const declared = childrenOf(partOf(node, "parameters")).map((each) =>
    parameter(textAt(each, "name").replace(/^\W+/, ""), {
      optional: partOf(each, "default_value"),
      variadic: each.type === "variadic_parameter",
    }),
  );
  const takesMore = /\bfunc_get_args?\(/.test(textAt(node, "body"));
  return withTrailingDefaults(takesMore ? [...declared, parameter("arguments", { variadic: true })] : declared);
}

/** A declared class says enough. A comment may say what an array or a collection holds. */
function declaredValue(type: Part, fromComment: () => Term, terms: term.Terms): Term {
  const declared = terms.value(type);
  return declared === UNKNOWN || isTerm("convention", declared) ? fromComment() || declared : declared;
}

function parameterValue(name: Node, { type, parameter: node }: Captures, terms: term.Terms): Term {
  const holder = node?.parent?.parent;
  if (!node || !holder) return UNKNOWN;
  const variable = textAt(node, "name");
  const isFirst = partOf(node.parent, 0)?.id === node.id;
  const method = holder.type === "method_declaration" ? terms.outline.around(rangeOf(name)) : undefined;
  if (isFirst && method && scopeNameOf(method)) return ["list", term.self(name, terms), true];
  const call = isFirst && !type && holder.parent?.type === "argument" ? holder.parent.parent?.parent : undefined;
  if (CALLS_WITH_ITEM.test(textAt(call, "name"))) return itemOf(terms.of(partOf(call, "object")));
  return declaredValue(type, () => taggedValue(terms.commentAbove(holder), "param", variable, name, terms), terms);
}

const storedByType = weaklyMemoized((terms: term.Terms) =>
  Map.groupBy(
    terms.file.captured("stored"),
    (each) => `${terms.typeAround(each)} ${textAt(partOf(each, "left"), "name")}`,
  ),
);

function returnedBy(declaration: Declaration, terms: term.Terms): Term {
  const { node, match, name } = declaration;
  const relation = relationIn(declaration, terms);
  if (relation) return terms.of(relation);
  const declared = declaredValue(
    match.type,
    () => taggedValue(terms.commentAbove(node), "return", "", name, terms),
    terms,
  );
  if (declared !== UNKNOWN) return declared;
  const own = terms.outline
    .capturedIn(declaration, "returned")
    .filter((each) => enclosing(each, ["anonymous_function", node.type])?.id === node.id);
  return heldOf(own.map((each) => (each.text === "$this" ? term.receiver(each, terms) : terms.of(each))));
}

/** The value of a parameter, a property or a function, or of a variable that a comment describes. */
export function boundValue(name: Node, match: Captures, terms: term.Terms): Term | undefined {
  if (name.type === "comment")
    return documented(leadingType(name.text.replace(/.*@var\s+(?:\$\w+\s+)?/s, ""))[0], name, terms);
  if (match.parameter) return parameterValue(name, match, terms);
  const declaration = match.local ? undefined : terms.outline.around(rangeOf(name));
  if (declaration?.kind === "method" || declaration?.kind === "function") return returnedBy(declaration, terms);
  if (declaration?.kind !== "field") return undefined;
  const fromComment = (): Term =>
    taggedValue(terms.commentAbove(declaration.node), "var", `$${name.text}`, name, terms);
  const stored = storedByType(terms).get(`${declaration.parent} ${name.text}`) ?? [];
  return declaredValue(match.type, fromComment, terms) || terms.held(stored);
}

function describeType(declaration: Declaration, terms: term.Terms): Described {
  const { node } = declaration;
  const written = basesOf(node);
  const mixins = tagged(terms.commentAbove(node), /^mixin$/).map((each) =>
    documented(leadingType(each)[0], node, terms),
  );
  const bases = [
    ...written.map((base) => (/\bFacade$/.test(base.text) ? facadeOf(declaration, terms) : terms.value(base))),
    ...tableOf(declaration, terms),
    ...mixins.flatMap((each) => (isTerm("convention", each) ? [each[1]] : [])),
  ];
  // A resource passes on whatever it lacks to the model that it wraps.
  const isOpen =
    CATCH_ALL.some((name) => terms.outline.memberNamed(declaration, name)) ||
    written.some(({ text }) => text.endsWith("JsonResource"));
  return {
    bases,
    open: isOpen,
    ...(node.type === "anonymous_class" && { signature: "class" }),
  };
}

/** What PHP knows of a definition. */
export function describe(node: Node, definition: Definition, terms: term.Terms, declaration: Declaration): Described {
  const { kind, name, parent } = definition;
  const modifiers = modifiersOf(node);
  const isScope = kind === "method" && scopeNameOf(declaration) === name;
  return {
    static: parent !== undefined && (modifiers.includes("static") || kind === "constant"),
    ...(name === "__construct" && { kind: "constructor", value: UNKNOWN }),
    abstract: (kind === "method" && !partOf(node, "body")) || modifiers.includes("abstract"),
    implicit: kind === "method" && CALLED_IMPLICITLY.test(name),
    accessor: childOf(node, "property_hook_list") !== undefined,
    ...(partOf(node, "parameters") && { parameters: parametersOf(node).slice(Number(isScope)) }),
    ...(isScope && { static: true, uncertainParameters: true, value: ["list", term.receiver(node, terms), true] }),
    ...(/^(?:class|interface|enum)$/.test(kind) && describeType(declaration, terms)),
  };
}

/** The methods that `insteadof` picks among a class's traits, and those that `as` names again. */
function adaptations({ node, index }: Declaration, terms: term.Terms): Generated[] {
  const clauses = childrenOf(partOf(node, "body"), "use_declaration").flatMap((each) =>
    childrenOf(childOf(each, "use_list")),
  );
  return clauses.flatMap((clause): Generated[] => {
    const [original, second] = childrenOf(clause, "class_constant_access_expression", "name");
    const name = clause.type === "use_as_clause" ? second?.text : textAt(original, 1);
    const alias = original?.type === "name" ? memberOf(["super", index], original.text) : terms.of(original);
    return name ? [{ name, kind: "method", parent: index, line: lineOf(clause), alias, value: ["call", alias] }] : [];
  });
}

/** The fields that a class's comment declares with `@property`. A relation or an accessor of that name is one already. */
function documentedFields(declaration: Declaration, terms: term.Terms): Generated[] {
  const { node, index } = declaration;
  const lines = terms.commentAbove(node);
  const methods = childrenOf(partOf(node, "body")).map((each) =>
    snakeCase(textAt(each, "name").replace(/^get(.+)Attribute$/, "$1")),
  );
  return lines.flatMap((line, at): Generated[] => {
    const [type, [variable = ""] = []] = tagged([line], /^property(?:-read|-write)?$/).map(leadingType)[0] ?? [];
    const name = /^\$(\w+)/.exec(variable)?.[1];
    if (!type || !name || methods.includes(snakeCase(name)) || terms.outline.memberNamed(declaration, name)) return [];
    const place = { parent: index, line: Math.max(1, lineOf(node) - lines.length + at) };
    return [
      {
        name,
        kind: "field",
        ...place,
        value: documented(type, declaration.name, terms),
        alias: memberOf(["super", index], name),
      },
    ];
  });
}

/** The members that come from traits' adaptations, from comments and from Eloquent. */
export function generate(declaration: Declaration, definition: Definition, terms: term.Terms): Generated[] {
  if (declaration.kind === "method") return generatedByMethod(declaration, definition, terms);
  const isType = /^(?:class|interface|enum)$/.test(declaration.kind);
  return isType ? [...adaptations(declaration, terms), ...documentedFields(declaration, terms)] : [];
}
