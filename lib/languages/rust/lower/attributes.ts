// Lowers attributes. Each is a call of `%attribute` with its last name and its arguments.

import type { Node } from "../../../analysis/tree-sitter/grammar.ts";
import { lineOf, partOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import type { Argument, Expr } from "../../../model/program.ts";
import { leadingPath, splitTokens, tokenValue } from "./tokens.ts";

/** An attribute's name and its tokens; under `cfg_attr`, those of each attribute that it may apply. */
function applied(attribute: Node): [path: string, tree: Node | undefined][] {
  const [path, tree] = [textAt(attribute, 0), partOf(attribute, "arguments")];
  if (path !== "cfg_attr") return [[path, tree]];
  return splitTokens(tree)
    .slice(1)
    .map(leadingPath)
    .map(([name, rest]) => [name, rest[0]]);
}

/** A bare word is its own text, as `get` is in `#[utoipa::path(get, …)]`. A constant's name is in capitals. */
function argumentOf(tokens: readonly Node[]): Argument[] {
  const [first, second] = tokens;
  const name = first?.text ?? "";
  if (!second) return /^[a-z_]+$/.test(name) ? [name] : [tokenValue(tokens)];
  if (second.type === "=") return [["keyword", name, tokenValue(tokens.slice(2))]];
  return [["keyword", name, ["list", splitTokens(second).flatMap(argumentOf)]]];
}

/** An item's attributes that have arguments. */
export function lowerAttributes(attributes: readonly Node[]): Expr[] {
  return attributes.flatMap((attribute) =>
    applied(attribute).flatMap(([path, tree]): Expr[] => {
      const name = path.replace(/.*::/, "");
      if (!tree) return [];
      return [["call", ["id", "%attribute"], [name, ...splitTokens(tree).flatMap(argumentOf)], lineOf(attribute)]];
    }),
  );
}
