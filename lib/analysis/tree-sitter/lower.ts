import { byName } from "../../base/by-name.ts";
import { weaklyMemoized } from "../../base/memoized.ts";
import type { KnownFrameworks } from "../../model/modules.ts";
import type { Argument, Expr, FunctionCode, Stmt } from "../../model/program.ts";
import type { Node } from "./grammar.ts";
import { childrenOf, lineOf, type Part } from "./nodes.ts";

/** Lowers one type of node. */
export type Rule<Result> = (node: Node, lower: Lowerer) => Result;

/** A function's parameters, with their declared types and defaults, and its body: a block or an expression. */
export interface FunctionParts {
  params: [name: string, type?: string, fallback?: Part][];
  body: Part;
}

/** How one language is lowered. Each table is keyed by node type; spaces separate types that share a rule. */
export interface Lowering {
  expressions: Record<string, Rule<Expr>>;
  /** The arguments and list items that are not plain expressions: keywords and spreads. */
  arguments?: Record<string, Rule<Argument>>;
  /** The rule for the root gives the program. An expression that stands as a statement is evaluated. */
  statements: Record<string, Rule<Stmt[]>>;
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

/** The lowering of one file. */
export class Lowerer {
  readonly tables: Lowering;
  readonly path: string;
  readonly known: KnownFrameworks;
  /** The first line that was nested too deeply to be lowered. */
  tooDeep: number | undefined;
  private depth = 0;

  constructor(lowering: Lowering, path: string, known: KnownFrameworks) {
    this.tables = lowering;
    this.path = path;
    this.known = known;
  }

  /** An expression. */
  expr(node: Part): Expr {
    return (node && this.apply(ruleFor(this.tables.expressions, node.type), node)) ?? null;
  }

  /** The arguments of a call, or the items of a list. */
  args(nodes: readonly Node[]): Argument[] {
    return nodes.map((node) => {
      const rule = ruleFor(this.tables.arguments, node.type);
      return rule ? (this.apply(rule, node) ?? null) : this.expr(node);
    });
  }

  /** A statement or a block. */
  block(node: Part): Stmt[] {
    const rule = node && ruleFor(this.tables.statements, node.type);
    if (rule) return this.apply(rule, node) ?? [];
    const expr = this.expr(node);
    return Array.isArray(expr) ? [["do", expr]] : [];
  }

  /** The statements that are a node's children. */
  children(node: Part): Stmt[] {
    return childrenOf(node).flatMap((child) => this.block(child));
  }

  /** A call, placed on the line of `at`. */
  call(callee: Expr, nodes: readonly Node[], at: Node): Expr {
    return ["call", callee, this.args(nodes), lineOf(at)];
  }

  /** A function. */
  fn(node: Node, { params, body: written }: FunctionParts): FunctionCode {
    const head = {
      line: lineOf(node),
      params: params.map(([name]) => name),
      ...(params.some(([, type]) => type) && { types: params.map(([, type]) => type ?? null) }),
    };
    if (!written) return head;
    const body = this.block(written);
    const last = body.at(-1);
    const isExpression = !ruleFor(this.tables.statements, written.type);
    if (isExpression && !last) body.push(["return", this.expr(written)]);
    else if (last?.[0] === "do" && (isExpression || this.tables.returnsLast)) body.splice(-1, 1, ["return", last[1]]);
    const defaults = params.flatMap(([name, , fallback]): Stmt[] =>
      fallback ? [["let", name, ["op", "default", ["id", name], this.expr(fallback)]]] : [],
    );
    return {
      ...head,
      body: [...defaults, ...body],
      ...(this.tables.addsRoutes?.(node, this.path, this.known) && { routing: head.line }),
    };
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
