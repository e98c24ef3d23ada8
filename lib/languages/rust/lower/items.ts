// Lowers the items of a Rust file. Each is bound under its name within the file, such as `inner::Server::routes`.

import type { Node } from "../../../analysis/tree-sitter/grammar.ts";
import type { Lowerer } from "../../../analysis/tree-sitter/lower.ts";
import { childOf, lineOf, type Part, partOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import { intrinsic } from "../../../analysis/tree-sitter/rules.ts";
import type { ClassCode, Expr, MemberCode, Stmt } from "../../../model/program.ts";
import { ADDS_ROUTES } from "../routing.ts";
import { attributesOf, itemsOf, joined, marksTest, nameInFile, pathOf } from "../syntax.ts";
import { lowerAttributes } from "./attributes.ts";
import { leadingPath, splitTokens } from "./tokens.ts";

const MAX_NESTING = 32;

function typeText(text: string): string {
  return text.replace(/\s+/g, " ").replace(/(?<=<) |,? (?=>)/g, "");
}

function lowerFunction(node: Node, name: string, attributes: Expr[], lower: Lowerer): Stmt[] {
  const marks: Stmt[] = attributes.length > 0 ? [["do", intrinsic("%mark", [["id", name], ...attributes], node)]] : [];
  return [["let", name, lower.expr(node)], ...marks];
}

/** A struct or an enum that an attribute is on, or on one of whose members. */
function lowerType(node: Node, name: string, decorators: Expr[]): Stmt[] {
  const items = itemsOf(partOf(node, "body"));
  const marks = items.map(([, attributes]) => lowerAttributes(attributes));
  if (decorators.length + marks.flat().length === 0) return [];
  const members = items.map(([member], at): MemberCode => {
    const type = typeText(textAt(member, "type"));
    return { name: textAt(member, "name").replace(/^r#/, ""), line: lineOf(member), type, decorators: marks[at] ?? [] };
  });
  return [["let", name, ["class", { name, line: lineOf(node), bases: [], decorators, members }]]];
}

/** `table! { users (id) { id -> Int4, } }`, as a class with the modifier `table!`. */
function lowerTable(tree: Node): Stmt[] {
  const tokens = tree.children.filter(({ type }) => !type.endsWith("comment"));
  return tokens.flatMap((body, at): Stmt[] => {
    const named = tokens[at - 1]?.type === "token_tree" ? tokens[at - 2] : tokens[at - 1];
    if (body.type !== "token_tree" || !body.text.startsWith("{") || !named || !/^\w/.test(named.text)) return [];
    const members = splitTokens(body).flatMap((column): MemberCode[] => {
      const arrow = column.findIndex(({ text }) => text === "->");
      const [name, type] = [column[arrow - 1], column.slice(arrow + 1).map(({ text }) => text)];
      return name ? [{ name: name.text, line: lineOf(name), type: type.join("") }] : [];
    });
    const code: ClassCode = {
      name: named.text,
      line: lineOf(named),
      bases: [],
      decorators: [],
      members,
      modifiers: ["table!"],
    };
    return [["let", nameInFile(`table!${named.text}`, tree), ["class", code]]];
  });
}

/** A macro that could add routes, whose expansion is not worked out. */
export function unreadMacro(node: Node): Expr {
  return ADDS_ROUTES.test(node.text) ? intrinsic("%unread", [], node) : null;
}

function lowerMacro(node: Node): Stmt[] {
  const [name, tree] = [pathOf(partOf(node, "macro")).replace(/.*::/, ""), childOf(node, "token_tree")];
  if (tree && name === "table") return lowerTable(tree);
  if (tree && name === "joinable") {
    const [child, rest] = leadingPath(splitTokens(tree)[0] ?? []);
    const tables = [child, leadingPath(rest.slice(1))[0]].map((path) => path.replace(/.*::/, ""));
    return [["do", ["call", ["id", "diesel::joinable"], tables, lineOf(node)]]];
  }
  const unread = unreadMacro(node);
  return unread ? [["do", unread]] : [];
}

function lowerItem(node: Node, attributes: readonly Node[], owner: string, lower: Lowerer, depth: number): Stmt[] {
  const name = joined(owner, textAt(node, "name"));
  if (lower.whole && !/^(?:impl|mod|trait)_item$/.test(node.type)) return lower.block(node);
  switch (node.type) {
    case "function_item": {
      // An attribute on a module may rewrite the functions directly in it, as actix-web's `scope` does.
      const module = attributes.length > 0 && node.parent?.parent?.type === "mod_item" ? node.parent.parent : undefined;
      const outer = module ? attributesOf(module) : [];
      return lowerFunction(node, name, lowerAttributes([...outer, ...attributes]), lower);
    }
    case "struct_item":
    case "enum_item":
      return lowerType(node, name, lowerAttributes(attributes));
    case "const_item":
    case "static_item":
      return [["lazy", name, lower.expr(partOf(node, "value"))]];
    case "impl_item":
      return lowerItems(
        partOf(node, "body"),
        lower,
        joined(owner, pathOf(partOf(node, "type")).replace(/.*::/, "")),
        depth + 1,
      );
    case "mod_item":
    case "trait_item":
      return lowerItems(partOf(node, "body"), lower, name, depth + 1);
    case "expression_statement":
      return lowerItems(node, lower, owner, depth + 1);
    case "macro_invocation":
    case "macro_definition":
      return lowerMacro(node);
    default:
      return [];
  }
}

/** The items of a file or of a part of one, without those for tests. */
export function lowerItems(holder: Part, lower: Lowerer, owner = "", depth = 0): Stmt[] {
  const items = depth > MAX_NESTING ? [] : itemsOf(holder);
  if (items.some(([item]) => item.type === "inner_attribute_item" && marksTest(partOf(item, 0) ?? item))) return [];
  return items
    .filter(([, attributes]) => !attributes.some(marksTest))
    .flatMap(([item, attributes]) => lowerItem(item, attributes, owner, lower, depth));
}
