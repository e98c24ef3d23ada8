// Lowers a syntax tree by a language's tables of rules.
import { byName } from "../../base/by-name.ts";
import { weaklyMemoized } from "../../base/memoized.ts";
import type { KnownFrameworks } from "../../model/modules.ts";
import type { Argument, Expr, FunctionCode, Signature, Stmt } from "../../model/program.ts";
import type { Node } from "./grammar.ts";
import { childrenOf, lineOf, type Part, partOf } from "./nodes.ts";

/** Lowers one type of node. */
export type Rule<Result> = (node: Node, lower: Lowerer) => Result;

/** A function's parameters, with their declared types, defaults and nodes, and its body: a block or an expression. */
export interface FunctionParts {
  params: [name: string, type?: string, fallback?: Part, node?: Part][];
  /** The first parameter is the receiver. */
  hasReceiver?: boolean;
  /** What runs between the parameters' defaults and the body. */
  prologue?: Stmt[];
  body: Part;
}

/** Rules by node type. Spaces separate the types that share one. */
export interface Rules {
  expressions: Record<string, Rule<Expr>>;
  /** The arguments and list items that are not plain expressions: keywords and spreads. */
  arguments?: Record<string, Rule<Argument>>;
  /** The rule for the root gives the program. An expression that stands as a statement is evaluated. */
  statements: Record<string, Rule<Stmt[]>>;
}

/** How one language is lowered. */
export interface Lowering extends Rules {
  /** The rules that come first in a whole program: for what the evaluator never runs, or is given in other words. */
  whole: Rules;
  /** The annotations of a class, a member or a parameter. */
  annotations?(node: Node): Node[];
  /** Whether a function's text suggests that it adds routes. If nothing is seen to call it, it is called speculatively. */
  addsRoutes?(node: Node, path: string, known: KnownFrameworks): boolean;
  /** A function's last expression is its result. */
  returnsLast?: true;
}

// The evaluator follows no more than this.
const MAX_DEPTH = 380;

const byType = weaklyMemoized(byName<unknown>);

/** The entry for a node type, in a table whose keys list types. */
export function ruleFor<Entry>(table: Record<string, Entry> | undefined, type: string): Entry | undefined {
  return table && (byType(table).get(type) as Entry | undefined);
}

/** A language's rules by node type, for the evaluator's programs and for whole ones. */
const rulesOf = weaklyMemoized((lowering: Lowering) => {
  const merged = <Entry>(
    own: Record<string, Entry> = {},
    first: Record<string, Entry> = {},
    rivals: Record<string, unknown> = {},
  ) => {
    const all = new Map(byName(own));
    // A type that has a rule of the other kind for whole programs loses this one.
    for (const [type] of byName(rivals)) all.delete(type);
    return new Map([...all, ...byName(first)]);
  };
  const { expressions, arguments: args, statements, whole } = lowering;
  return {
    evaluated: { expressions: merged(expressions), args: merged(args), statements: merged(statements) },
    whole: {
      expressions: merged(expressions, whole.expressions, whole.statements),
      args: merged(args, whole.arguments),
      statements: merged(statements, whole.statements, whole.expressions),
    },
  };
});

/** An expression with its line, if it has none yet. A member's name is the last part of its node. */
function placed(expr: Expr, node: Node): Expr {
  if (!Array.isArray(expr)) return expr === null ? null : ["literal", expr, lineOf(node)];
  if (expr[0] === "id" || expr[0] === "text") expr[2] ??= lineOf(node);
  else if (expr[0] === "get") expr[3] ??= node.endPosition.row + 1;
  return expr[0] === "none" ? ["literal", null, lineOf(node)] : expr;
}

/** The lowering of one file. */
export class Lowerer {
  readonly tables: Lowering;
  readonly path: string;
  /** The frameworks that the evaluator reads. Without them the program is whole. */
  readonly known: KnownFrameworks | undefined;
  readonly whole: boolean;
  /** The first line that was nested too deeply to be lowered. */
  tooDeep: number | undefined;
  private readonly rules: ReturnType<typeof rulesOf>["whole"];
  private depth = 0;

  constructor(lowering: Lowering, path: string, known?: KnownFrameworks) {
    this.tables = lowering;
    this.path = path;
    this.known = known;
    this.whole = !known;
    this.rules = rulesOf(lowering)[known ? "evaluated" : "whole"];
  }

  /** An expression. */
  expr(node: Part, type = node?.type ?? ""): Expr {
    if (!node) return null;
    const rule = this.rules.expressions.get(type);
    if (!this.whole) return this.apply(rule, node) ?? null;
    return placed(this.apply(rule ?? (() => this.otherwise(node, type)), node) ?? null, node);
  }

  /** In a whole program, statements have a value too, and a node with no rule is its only child, or all of them. */
  private otherwise(node: Node, type: string): Expr {
    if (this.rules.statements.has(type)) return ["block", this.block(node)];
    const parts = childrenOf(node).map((child) => this.expr(child));
    return parts.length > 1 ? ["other", parts] : (parts[0] ?? null);
  }

  /** The arguments of a call, or the items of a list. */
  args(nodes: readonly Node[]): Argument[] {
    return nodes.map((node) => {
      const { type } = node;
      const rule = this.rules.args.get(type);
      const given = rule ? (this.apply(rule, node) ?? null) : this.expr(node, type);
      if (this.whole && Array.isArray(given) && given[0] === "keyword") given[3] ??= lineOf(node);
      return given;
    });
  }

  /** A statement or a block. */
  block(node: Part): Stmt[] {
    const type = node?.type ?? "";
    const rule = this.rules.statements.get(type);
    if (!node || !rule) {
      const expr = this.expr(node, type);
      return Array.isArray(expr) ? [["do", expr]] : [];
    }
    const body = this.apply(rule, node) ?? [];
    for (const each of this.whole ? body : []) {
      if (each[0] === "return") each[2] ??= lineOf(node);
      else if (each[0] === "let" || each[0] === "lazy") each[3] ??= lineOf(node);
    }
    return body;
  }

  /** The statements that are a node's children. */
  children(node: Part): Stmt[] {
    return childrenOf(node).flatMap((child) => this.block(child));
  }

  /** The member of an object that a part of a node names. */
  member(object: Expr, node: Node, name: Part): Expr {
    if (!this.whole || !name) return ["get", object, name?.text ?? ""];
    return ["get", object, name.text, lineOf(name), /^[?&](?:\.|->)$/.test(node.child(1)?.type ?? "")];
  }

  /** A call, placed on the line of `at`. */
  call(callee: Expr, nodes: readonly Node[], at: Node): Expr {
    return ["call", callee, this.args(nodes), lineOf(at)];
  }

  /** The annotations of a class, a member or a parameter. */
  annotations(node: Part): Expr[] {
    const nodes = (node && this.tables.annotations?.(node)) ?? [];
    return nodes.map((each) => this.expr(each)).filter((expr) => expr !== null);
  }

  /** A function. */
  fn(node: Node, parts: FunctionParts): FunctionCode {
    const { params, prologue = [], body: written } = parts;
    const head = {
      line: lineOf(node),
      params: params.map(([name]) => name),
      ...(params.some(([, type]) => type) && { types: params.map(([, type]) => type ?? null) }),
      ...(this.whole && { signature: this.signatureOf(node, parts) }),
    };
    if (!written && !parts.prologue) return head;
    const body = this.block(written);
    const last = body.at(-1);
    const isExpression = written && !this.rules.statements.has(written.type);
    if (isExpression && !last) body.push(["return", this.expr(written)]);
    else if (last?.[0] === "do" && (isExpression || (this.tables.returnsLast && !this.whole)))
      body.splice(-1, 1, ["return", last[1]]);
    const defaults = params.flatMap(([name, , fallback]): Stmt[] =>
      fallback && !this.whole ? [["let", name, ["op", "default", ["id", name], this.expr(fallback)]]] : [],
    );
    return {
      ...head,
      body: [...defaults, ...prologue, ...body],
      ...(written && this.known && this.tables.addsRoutes?.(node, this.path, this.known) && { routing: head.line }),
    };
  }

  private signatureOf(node: Node, { params, hasReceiver }: FunctionParts): Signature {
    const title = partOf(node, "name");
    const parameters = params.slice(hasReceiver ? 1 : 0).map(([name, , fallback, at]) => {
      const pattern = partOf(at, "pattern");
      return {
        target: pattern ? this.expr(pattern) : placed(["id", name.replace(/^\*+/, "")], at ?? node),
        type: this.expr(partOf(at, "type")),
        fallback: fallback ? (this.expr(fallback) ?? (["other", []] satisfies Expr)) : null,
        decorators: this.annotations(at),
        isRest: name.startsWith("*"),
      };
    });
    const receiver = hasReceiver ? params[0]?.[0] : undefined;
    return { name: title?.text, line: lineOf(title ?? node), parameters, receiver, decorators: this.annotations(node) };
  }

  private apply<Result>(rule: Rule<Result> | undefined, node: Node): Result | undefined {
    if (!rule) return undefined;
    if (this.depth >= MAX_DEPTH) {
      this.tooDeep ??= lineOf(node);
      return undefined;
    }
    this.depth++;
    const result = rule(node, this);
    this.depth--;
    return result;
  }
}
