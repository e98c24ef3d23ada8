// Lowers a syntax tree to the reduced program, by a language's tables. A node that has no rule is unknown.
import type { KnownFrameworks } from "../../model/modules.ts";
import type { Argument, Expr, FunctionCode, Stmt } from "../../model/program.ts";
import { HTTP_METHODS } from "../../model/routing-names.ts";
import { storedText } from "../extract/stored-values.ts";
import type { Node } from "./grammar.ts";
import { childrenOf, lineOf, type Part } from "./nodes.ts";

/** Lowers one type of node. */
export type Rule<Result> = (node: Node, lower: Lowerer) => Result;

/** A function's parameters, with their declared types, and its body: a block or an expression. */
export interface FunctionParts {
  params: [name: string, type?: string][];
  body: Part;
}

/** How one language is lowered. Each table is keyed by node type; spaces separate types that share a rule. */
export interface Lowering {
  expressions: Record<string, Rule<Expr>>;
  /** The arguments and list items that are not plain expressions: keywords and spreads. */
  arguments?: Record<string, Rule<Argument>>;
  /** The rule for the root gives the program. An expression that stands as a statement is evaluated. */
  statements: Record<string, Rule<Stmt[]>>;
  /** The node types of functions, methods and closures. */
  functions: readonly string[];
  /** Why a function's body is kept: it could add `routes`, or it gives a `value` that routes could need. */
  keeps(node: Node, lower: Lowerer): "routes" | "value" | undefined;
  /** Whether a call's string arguments are kept though they are not paths. Those of `wiringCalls` always are. */
  takesWords?(name: string, args: readonly Argument[]): boolean;
  /** A function's last expression is its result. */
  returnsLast?: true;
}

// The evaluator follows no more than this.
const MAX_DEPTH = 380;
// Empty, rooted, a lower-case relative path, or a placeholder whose default is none or a path.
const PATH = /^(?:$|[/~]|(?:\$\{[^:]*\}|[^A-Z+]*)\/|\$\{[\w.-]+(?::\/.*)?\}$)/;
const METHOD_FIRST = new RegExp(`^(${HTTP_METHODS.join("|")})(?:\\s+|$)`);

// The rest of such a pattern, whose method is joined to it or formatted into it.
const AFTER_METHOD = /^(%[sv]|) (?=$|[/%])/;

const tables = new WeakMap<object, Map<string, unknown>>();

/** The entry for a node type, in a table whose keys list types. */
export function ruleFor<Entry>(table: Record<string, Entry> | undefined, type: string): Entry | undefined {
  if (!table) return undefined;
  const byType =
    tables.get(table) ??
    new Map(Object.entries(table).flatMap(([types, rule]) => types.split(/\s+/).map((each) => [each, rule])));
  tables.set(table, byType);
  return byType.get(type) as Entry | undefined;
}

/** A string as it is stored. A pattern such as `GET /users` is kept like its path, and `{id: .+}` without its space. */
export function storedString(written: string): Expr {
  const text = written.replace(/\{ *(\w+) *(?:(:) *|(?=\}))/g, "{$1$2");
  const [head, method] = METHOD_FIRST.exec(text) ?? AFTER_METHOD.exec(text) ?? [];
  if (head === undefined || head === method) return storedText(text);
  const path = storedText(text.slice(head.length));
  return typeof path === "string" ? `${method} ${path}` : null;
}

/** The argument without the strings that are neither paths nor HTTP methods, as any other word could be a password. */
export function withoutWords<Given extends Argument>(given: Given): Given | null {
  if (typeof given === "string") return PATH.test(given) || METHOD_FIRST.test(given) ? given : null;
  if (!Array.isArray(given)) return given;
  if (given[0] === "keyword") return ["keyword", given[1], withoutWords(given[2])] as Given;
  return given[0] === "list" ? (["list", given[1].map(withoutWords)] as Given) : given;
}

/** The last name in a callee. An intrinsic that stands for a member is given that name second. */
function calledName(callee: Expr): string {
  if (Array.isArray(callee) && callee[0] === "call") return typeof callee[2][1] === "string" ? callee[2][1] : "";
  const name = Array.isArray(callee) && (callee[0] === "id" || callee[0] === "get") ? callee.at(-1) : "";
  return typeof name === "string" ? (/[\w!?]*$/.exec(name)?.[0] ?? "") : "";
}

/** The lowering of one file. */
export class Lowerer {
  readonly tables: Lowering;
  readonly path: string;
  readonly known: KnownFrameworks;
  /** Set once the file has code that could add a route. Such a file is evaluated, and so are those that import it. */
  routing = false;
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
    return nodes.map((node) => this.apply(ruleFor(this.tables.arguments, node.type), node) ?? this.expr(node));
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
    const args = this.args(nodes);
    const name = calledName(callee);
    const keepsWords = this.known.wiringCalls.has(name) || this.tables.takesWords?.(name, args);
    return ["call", callee, keepsWords ? args : args.map(withoutWords), lineOf(at)];
  }

  /** A function. Unless the language keeps it, only its place is stored, and `parts` is not called. */
  fn(node: Node, parts: (node: Node) => FunctionParts): FunctionCode {
    const line = lineOf(node);
    const reason = this.tables.keeps(node, this);
    if (!reason) return { line };
    const { params, body: written } = parts(node);
    const body = this.block(written);
    const last = body.at(-1);
    const isExpression = written && !ruleFor(this.tables.statements, written.type);
    if (isExpression && !last) body.push(["return", this.expr(written)]);
    else if (last?.[0] === "do" && (isExpression || this.tables.returnsLast)) body.splice(-1, 1, ["return", last[1]]);
    this.routing ||= reason === "routes";
    return {
      line,
      params: params.map(([name]) => name),
      ...(params.some(([, type]) => type) && { types: params.map(([, type]) => type ?? null) }),
      body,
      ...(reason === "routes" && { routing: line }),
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
