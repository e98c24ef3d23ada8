// Lowers a dump of a database's schema. Each table is a class whose members are its columns; no default is kept.

import { lineOf, type Node, partOf, textAt } from "../../analysis/tree-sitter/nodes.ts";
import type { MemberCode, Stmt } from "../../model/program.ts";
import { argumentsOf, bodyOf, optionOf, wordOf } from "./syntax.ts";

function columnsOf(call: Node): MemberCode[] {
  const [method, line] = [textAt(call, "method"), lineOf(call)];
  const [name, second] = argumentsOf(call).map(wordOf);
  if (method === "timestamps")
    return ["created_at", "updated_at"].map((each) => ({ name: each, line, type: "datetime" }));
  if (!name || /index|constraint|foreign_key/.test(method)) return [];
  if (method === "references" || method === "belongs_to") return [{ name: `${name}_id`, line, type: "bigint" }];
  const type = method === "column" ? (second ?? "?") : method;
  return [{ name, line, type: optionOf(call, "array")?.text === "true" ? `${type}[]` : type }];
}

/** The key that a table has unless it says otherwise. A key of several columns is among the others. */
function keyOf(table: Node): MemberCode[] {
  const [id, named] = [optionOf(table, "id"), optionOf(table, "primary_key")];
  if (id?.text === "false" || named?.type === "array") return [];
  return [{ name: wordOf(named) ?? "id", line: lineOf(table), type: id ? (wordOf(id) ?? "?") : "primary_key" }];
}

/** The tables, each under its name. */
export function lowerSchema(root: Node): Stmt[] {
  return root.descendantsOfType("call").flatMap((call): Stmt[] => {
    const name = textAt(call, "method") === "create_table" && wordOf(argumentsOf(call)[0])?.replace(/^public\./, "");
    if (!name) return [];
    const members = [...keyOf(call), ...bodyOf(partOf(call, "block")).flatMap(columnsOf)];
    return [["let", name, ["class", { name, line: lineOf(call), bases: [], decorators: [], members }]]];
  });
}
