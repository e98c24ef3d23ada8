// The calls and options that configure a whole application. They count wherever they are written, so each is lifted
// out of its method to the top of the program, whether or not the method is seen to be called.

import type { Node } from "../../../analysis/tree-sitter/grammar.ts";
import type { Lowerer } from "../../../analysis/tree-sitter/lower.ts";
import { childrenOf, lineOf, type Part, partAt, partOf, textAt } from "../../../analysis/tree-sitter/nodes.ts";
import type { Argument, Stmt } from "../../../model/program.ts";
import { plainName, typeArgumentsOf } from "../syntax.ts";

const MENTION =
  /ModelBuilder|EntityTypeBuilder<|LowercaseUrls|DefaultApiVersion|RouteTokenTransformerConvention|RoutePrefix|PrefixConvention/;
/** The usual names of a convention that puts a prefix on every controller, and of the method that adds one. */
const PREFIXING = /^\w*Prefix\w*Convention$|^(?:Use|Add)\w*RoutePrefix$/;

function lifted(name: string, args: Argument[], at: Node): Stmt[] {
  return [["do", ["call", ["id", name], args, lineOf(at)]]];
}

/** The options that hold for all controllers. */
export type OptionName = "lowercase" | "transformer" | "prefix" | "version";

function option(name: OptionName, value: Argument, at: Node): Stmt[] {
  return lifted("%option", [name, value], at);
}

/** The type argument of `Entity<T>()` or of a parameter's `EntityTypeBuilder<T>`, in this node itself. */
function entityIn(node: Part): Node | undefined {
  if (node?.type === "invocation_expression") {
    const callee = partOf(node, "function");
    const name = plainName(partOf(callee, "name"));
    return name === "Entity" ? typeArgumentsOf(callee)[0] : entityIn(partOf(callee, "expression"));
  }
  const types = childrenOf(partOf(node, "parameters")).map((each) => partOf(each, "type"));
  return typeArgumentsOf(types.find((type) => plainName(type) === "EntityTypeBuilder"))[0];
}

/** The entity that a call configures. Inside `OwnsOne(…)` and the like, it configures another. */
function entityAround(call: Node): Node | undefined {
  for (let node: Part = call; node; node = node.parent) {
    if (/^(?:Owns|UsingEntity)/.test(textAt(partOf(node, "function"), "name"))) return undefined;
    const entity = entityIn(node);
    if (entity) return entity;
  }
  return undefined;
}

function fromCall(call: Node, lower: Lowerer): Stmt[] {
  const name = plainName(partOf(partOf(call, "function"), "name"));
  const entity = /^(?:Entity|ToTable|Ignore)$/.test(name) ? entityAround(call) : undefined;
  if (!entity) return [];
  const first = partAt(call, "arguments", 0, -1);
  const ignored = textAt(partOf(first, "body"), "name");
  const given = name === "Entity" ? [] : [name === "Ignore" && ignored ? ignored : lower.expr(first)];
  return lifted(`%${name}`, [lower.expr(entity), ...given], call);
}

/** The prefix that such a convention is given, as a string or in a `RouteAttribute`. */
function fromPrefixing(node: Node, lower: Lowerer): Stmt[] {
  const firstOf = (call: Part): Part => partAt(call, "arguments", 0, -1);
  const given = firstOf(node);
  const prefix = textAt(given, "type") === "RouteAttribute" ? firstOf(given) : given;
  return prefix && prefix.type !== "identifier" ? option("prefix", lower.expr(prefix), node) : [];
}

function fromNode(node: Node, lower: Lowerer): Stmt[] {
  if (PREFIXING.test(plainName(partOf(node, "type") ?? partOf(partOf(node, "function"), "name"))))
    return fromPrefixing(node, lower);
  if (node.type === "invocation_expression") return fromCall(node, lower);
  if (node.type === "assignment_expression") {
    const [name, value] = [textAt(partOf(node, "left"), "name"), partOf(node, "right")];
    // A convention may give versions to the controllers that declare none.
    if (name === "DefaultApiVersion" && !node.tree.rootNode.text.includes("VersionByNamespace"))
      return option("version", lower.expr(value), node);
    return name === "LowercaseUrls" && value?.text === "true" ? option("lowercase", true, node) : [];
  }
  if (node.type === "method_declaration") {
    const entity = entityIn(node);
    return entity ? lifted("%Entity", [lower.expr(entity)], node) : [];
  }
  const made = plainName(partOf(node, "type"));
  const transformer = plainName(partAt(node, "arguments", 0, 0, "type"));
  return made === "RouteTokenTransformerConvention" ? option("transformer", transformer, node) : [];
}

/** A file's settings, each as a call that its framework gives a meaning. */
export function settingsOf(root: Node, lower: Lowerer): Stmt[] {
  if (lower.whole || !MENTION.test(root.text)) return [];
  const types = ["invocation_expression", "assignment_expression", "object_creation_expression", "method_declaration"];
  return root.descendantsOfType(types).flatMap((node) => fromNode(node, lower));
}
