// Lowers the classes of a file, with their annotations, bases and typed members.
import type { ClassCode, Expr, MemberCode, Stmt } from "../../model/program.ts";
import type { Node } from "./grammar.ts";
import { type Lowerer, ruleFor } from "./lower.ts";
import { childrenOf, lineOf, type Part, partOf, textAt } from "./nodes.ts";

/** One name that a member's node declares. */
export interface MemberParts {
  name: Part;
  /** The declared type, or what a method returns. */
  type?: Part;
  /** A field's initial value. */
  value?: Part;
  /** Set for a method, whose node has a rule among the expressions. */
  method?: true;
}

/** Where a language's classes have their parts. */
export interface ClassSyntax {
  /** The node types of classes, interfaces and the like. Each has the fields `name` and `body`. */
  types: readonly string[];
  /** The words before a class or a member, such as `static` and `abstract`. */
  modifiers(node: Node): string[];
  /** The types that a class extends or implements, in the order of look-up. */
  bases(node: Node): Node[];
  /** The nodes that may be members, if they are not just the children of `body`. */
  body?(node: Node): Node[];
  /** What each type of member declares. */
  members: Record<string, (node: Node) => MemberParts[]>;
  /** A member's bare name means that member, in its class and in those nested in it. */
  implicitThis?: true;
}

/** The classes that own the names in scope, by those names. */
type Owners = ReadonlyMap<string, string>;

/** The constant expression with each bare name of a member taken from its class. */
function qualified<Code>(code: Code, owners: Owners): Code {
  if (!Array.isArray(code) || code[0] === "fn") return code;
  const owner = code[0] === "id" ? owners.get(code[1]) : undefined;
  return (owner ? ["get", ["id", owner], code[1]] : code.map((part) => qualified(part, owners))) as Code;
}

function lowerAll(nodes: readonly Node[], lower: Lowerer): Expr[] {
  return nodes.map((node) => lower.expr(node)).filter((expr) => expr !== null);
}

function membersOf(node: Node, lower: Lowerer, syntax: ClassSyntax): MemberCode[] {
  const declared = ruleFor(syntax.members, node.type)?.(node) ?? [];
  if (declared.length === 0) return [];
  const decorators = lower.annotations(node);
  const modifiers = syntax.modifiers(node);
  return declared.flatMap(({ name, type, value, method }) => {
    if (!name) return [];
    const initial = method ? lower.expr(node) : lower.expr(value);
    return {
      name: name.text,
      line: lineOf(name),
      ...(initial !== null && { value: initial }),
      ...(method && { kind: "method" as const }),
      ...((modifiers.includes("static") || modifiers.includes("const")) && { static: true as const }),
      ...(decorators.length > 0 && { decorators }),
      ...(type && { type: type.text.replace(/\s+/g, " ") }),
      ...(modifiers.length > 0 && { modifiers }),
      ...(lower.whole && { declared: lower.expr(type) }),
    };
  });
}

/** A class, then those nested in it. */
function classesIn(node: Node, lower: Lowerer, syntax: ClassSyntax, outer: Owners): ClassCode[] {
  const name = textAt(node, "name");
  const body = syntax.body?.(node) ?? childrenOf(partOf(node, "body"));
  const members = body.flatMap((child) => membersOf(child, lower, syntax));
  const constants =
    syntax.implicitThis && !lower.whole ? members.filter((each) => !each.kind && each.value !== undefined) : [];
  const owners = new Map([...outer, ...constants.map((each) => [each.name, name] as const)]);
  const code: ClassCode = {
    name,
    line: lineOf(partOf(node, "name") ?? node),
    bases: lowerAll(syntax.bases(node), lower),
    decorators: qualified(lower.annotations(node), owners),
    members: [],
    modifiers: syntax.modifiers(node),
  };
  for (const member of members) {
    if (member.value) member.value = qualified(member.value, owners);
    if (member.decorators) member.decorators = qualified(member.decorators, owners);
    code.members.push(member);
  }
  const nested = body.filter(({ type }) => syntax.types.includes(type));
  const groups = nested.map((each) => classesIn(each, lower, syntax, owners));
  for (const [inner] of lower.whole ? [] : groups)
    if (inner) code.members.push({ name: inner.name, line: inner.line, value: ["id", inner.name], static: true });
  return [code, ...groups.flat()];
}

/** Binds each of these classes, and each that is nested in one, to its simple name. Bases come before their subclasses. */
export function lowerClasses(nodes: readonly Node[], lower: Lowerer, syntax: ClassSyntax): Stmt[] {
  const all = nodes.flatMap((node) => classesIn(node, lower, syntax, new Map()));
  const byName = new Map(all.map((code) => [code.name, code]));
  const seen = new Set<ClassCode>();
  const bind = (code: ClassCode | undefined): Stmt[] => {
    if (!code || seen.has(code)) return [];
    seen.add(code);
    const bases = code.bases.flatMap((base) =>
      Array.isArray(base) && base[0] === "id" ? bind(byName.get(base[1])) : [],
    );
    return [...bases, ["let", code.name, ["class", code]]];
  };
  return all.flatMap(bind);
}
