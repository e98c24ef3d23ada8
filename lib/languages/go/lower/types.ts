// Lowers Go's types and composite literals. A type is a value: a struct is a class, and a slice a list of its item type.

import type { Node } from "../../../analysis/tree-sitter/grammar.ts";
import type { Lowerer, Rule } from "../../../analysis/tree-sitter/lower.ts";
import type { Part } from "../../../analysis/tree-sitter/nodes.ts";
import { childrenOf, lineOf, partOf, partsOf, stringOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import { identifier, inner, intrinsic, member } from "../../../analysis/tree-sitter/rules.ts";
import type { ClassCode, Entry, Expr, MemberCode } from "../../../model/program.ts";

/** A field's tags by their keys. */
export function tagsOf(tag: Part): Map<string, string> {
  const pairs = (stringOf(tag) ?? "").matchAll(/([\w-]+):"([^"]*)"/g);
  return new Map([...pairs].map(([, key = "", value = ""]) => [key, value]));
}

/** The simple name in a type such as `*pkg.Name[T]`. */
export function typeName(type: string): string {
  return /([\p{L}\d_]+)(?:\[.*\])?\)?$/su.exec(type)?.[1] ?? "";
}

const GORM_OPTION = /^(?:-|-:all|embedded|primary_?key|serializer|type)(?=:|$)/i;

/** The tags that bear on a model or a prefix, as modifiers such as `gorm:embedded` and `default:/api`. */
function modifiersOf(tags: ReadonlyMap<string, string>): string[] {
  const options = tags.get("gorm")?.split(";") ?? [];
  const fallback = tags.get("default") ?? tags.get("envDefault") ?? tags.get("env-default");
  return [
    ...(options.length > 0 ? ["gorm"] : []),
    ...options.flatMap(
      (option) => GORM_OPTION.exec(option.trim())?.map((each) => `gorm:${each.toLowerCase().replace("_", "")}`) ?? [],
    ),
    ...(fallback !== undefined ? [`default:${fallback}`] : []),
  ];
}

function fieldsOf(node: Node, lower: Lowerer): MemberCode[] {
  const names = partsOf(node, "name").map(({ text }) => text);
  const type = partOf(node, "type");
  const written = type?.text.includes("{") ? type.text.replace(/\s*\{.*/s, "{}") : (type?.text ?? "");
  const tags = tagsOf(partOf(node, "tag"));
  return (names.length > 0 ? names : [typeName(written)]).map((name) => {
    const modifiers = [...(names.length > 0 ? [] : ["embedded"]), ...modifiersOf(tags)];
    const value = /^(?:string|bool|u?int\d*|float\d+)$/.test(written) ? null : lower.expr(type);
    return {
      name,
      line: lineOf(node),
      type: written,
      ...(value && { value }),
      ...(modifiers.length > 0 && { modifiers }),
    };
  });
}

function classOf(node: Node, members: MemberCode[], modifiers?: string[]): Expr {
  const name = node.parent?.type === "type_spec" ? textAt(node.parent, "name") : "";
  const code: ClassCode = { name, line: lineOf(node), bases: [], decorators: [], members };
  return ["class", { ...code, ...(modifiers && { modifiers }) }];
}

/** The elements of a literal by their keys, or else by their positions. An inner literal may leave out its type. */
function elementsOf(node: Part, lower: Lowerer, isMap = false): Expr {
  const entries = childrenOf(node).map((element, position): Entry => {
    if (element.type !== "keyed_element") return [position, lower.expr(element)];
    const key = partOf(partOf(element, "key"), 0);
    const value = lower.expr(partOf(element, "value"));
    return [key?.type !== "identifier" || isMap ? lower.expr(key) : key.text, value];
  });
  return ["object", entries];
}

/** The rules for types and literals. */
export const typeRules: Record<string, Rule<Expr>> = {
  type_identifier: identifier,
  package_identifier: identifier,
  qualified_type: member("package", "name"),
  "pointer_type parenthesized_type literal_element": inner(),
  generic_type: inner("type"),
  function_type: () => ["id", "%same"],
  "slice_type array_type implicit_length_array_type": (node, lower) => ["list", [lower.expr(partOf(node, "element"))]],
  map_type: (node, lower) => ["object", [["item", lower.expr(partOf(node, "value"))]]],
  struct_type: (node, lower) =>
    classOf(
      node,
      childrenOf(partOf(node, 0)).flatMap((field) => fieldsOf(field, lower)),
    ),
  interface_type: (node) => (node.namedChildCount > 0 ? classOf(node, [], ["interface"]) : null),
  literal_value: (node, lower) => elementsOf(node, lower),
  composite_literal(node, lower) {
    const type = partOf(node, "type");
    // Nothing can fill in a struct that is passed by value.
    const isFinal = node.parent?.type === "argument_list";
    const elements = elementsOf(partOf(node, "body"), lower, type?.type === "map_type");
    return intrinsic("%literal", [lower.expr(type), elements, isFinal], node);
  },
};
