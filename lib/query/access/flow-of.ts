// A whole program as a flow. Each part becomes an object, so that it can be told from its like and found by its line.
import { block, type Flow, type FlowFunction, type Name, OPAQUE, operation } from "../../model/flow.ts";
import type { Argument, ClassCode, Entry, Expr, FunctionCode, MemberCode, Program, Stmt } from "../../model/program.ts";

/** Code that is nested more deeply is not followed, so that nothing which walks a flow can overflow the stack. */
const MAX_DEPTH = 300;
let depth = 0;

const literal = (value: string | number | boolean | null, line: number): Flow => ({ kind: "literal", value, line });
const named = (name: string, line: number): Name => ({ kind: "name", name, line });
const optional = (expr: Expr | undefined, line: number): Flow | undefined =>
  expr ? expression(expr, line) : undefined;

/** Items or arguments. Entries that are spread where they are written stand for themselves. */
function all(items: readonly Argument[], line: number): Flow[] {
  const flows = items.map((each) => expression(each, line));
  const spread = (flow: Flow): Flow[] | undefined =>
    flow.kind === "pair" && !flow.key && flow.value.kind === "list" ? flow.value.items : undefined;
  return flows.some(spread) ? flows.flatMap((flow) => spread(flow) ?? flow) : flows;
}

function functionOf({ signature, body }: FunctionCode, at: number, title?: string): FlowFunction {
  const { name = title, line = at, parameters = [], decorators = [], receiver } = signature ?? {};
  const items = body && statements(body, line);
  return {
    kind: "function",
    name,
    line,
    receiver,
    parameters: parameters.map(({ target, type, fallback, decorators = [], isRest = false }) => ({
      target: expression(target, line),
      type: optional(type, line),
      fallback: optional(fallback, line),
      decorators: all(decorators, line),
      isRest,
    })),
    decorators: all(decorators, line),
    body: items && (items[0]?.kind === "return" ? items[0] : block(items)),
  };
}

function memberOf({ name, line, value = null, kind, declared }: MemberCode): Flow {
  if (Array.isArray(value) && value[0] === "class") return classOf(value[1]);
  if (Array.isArray(value) && value[0] === "fn" && (kind || !value[1].signature))
    return functionOf(value[1], line, name);
  const type = optional(declared, line);
  return { kind: "set", target: named(name, line), value: expression(value, line), type, declares: true };
}

function classOf({ name, line, bases, decorators, members, statements: code = [] }: ClassCode): Flow {
  return {
    kind: "class",
    name,
    line,
    bases: all(bases, line).filter(({ kind }) => kind !== "pair"),
    decorators: all(decorators, line),
    members: [...members.map(memberOf), ...statements(code, line)],
  };
}

/** A key that the lowering itself gives as a number is only a position. */
function entryOf([key, value]: Entry, line: number): Flow {
  if (value === undefined) return expression(["spread", key], line);
  const given = expression(value, line);
  return typeof key === "number" ? given : { kind: "pair", key: expression(key, line), value: given };
}

function callOf(called: Expr, given: readonly Argument[], line: number): Flow {
  if (Array.isArray(called) && called[0] === "id" && called[1].startsWith("%"))
    return expression(given[0] ?? null, line);
  const isType = (each: Argument): each is Extract<Argument, { 0: "keyword" }> =>
    Array.isArray(each) && each[0] === "keyword" && /^<\d+>$/.test(each[1]);
  const [callee, args] = [
    expression(called, line),
    all(
      given.filter((each) => !isType(each)),
      line,
    ),
  ];
  const typeArguments = given.filter(isType).map((each) => expression(each[2], line));
  if (callee.kind === "call" && callee.typeArguments && callee.args.length === 0) return { ...callee, args };
  return typeArguments.length > 0 ? { kind: "call", callee, args, typeArguments } : { kind: "call", callee, args };
}

/** `line` is that of the nearest code around it that has one. */
function expression(expr: Argument, line: number): Flow {
  if (!Array.isArray(expr)) return expr === null ? OPAQUE : literal(expr, line);
  const flow = ++depth > MAX_DEPTH ? OPAQUE : compound(expr, line);
  depth--;
  return flow;
}

function compound(expr: Extract<Argument, unknown[]>, line: number): Flow {
  const within = (inner: Argument): Flow => expression(inner, line);
  switch (expr[0]) {
    case "none":
      return literal(null, line);
    case "data":
      return OPAQUE;
    case "literal":
      return literal(expr[1], expr[2]);
    case "pattern":
      return { kind: "literal", value: expr[1], line: expr[2], isPattern: true };
    case "id":
      return named(expr[1], expr[2] ?? line);
    case "env":
      return { kind: "get", of: named("getenv", line), name: expr[1], line };
    case "get": {
      const [, object, key, at = line, optional = false] = expr;
      const member: Flow = {
        kind: "get",
        of: expression(object, at),
        name: typeof key === "string" ? key : "[]",
        line: at,
        optional,
      };
      return typeof key === "string" ? member : { kind: "call", callee: member, args: [within(key)] };
    }
    case "call":
      return callOf(expr[1], expr[2], expr[3] || line);
    case "import":
    case "require":
      return callOf(["id", expr[0]], [expr[1]], line);
    case "text": {
      const parts = all(expr[1], expr[2] ?? line);
      const texts = parts.flatMap((part) => (part.kind === "literal" ? [part.value] : []));
      return texts.length === parts.length ? literal(texts.join(""), expr[2] ?? line) : operation("+", ...parts);
    }
    case "op":
      return operation(expr[1] === "default" ? "??" : expr[1], within(expr[2]), within(expr[3]));
    case "apply":
      return operation(expr[1], ...expr[2].map(within));
    case "not":
      return operation("!", within(expr[1]));
    case "cond":
      return { kind: "if", test: within(expr[1]), yes: within(expr[2]), no: within(expr[3]) };
    case "list":
    case "other":
      return { kind: expr[0], items: all(expr[1], line) };
    case "object":
      return { kind: "list", items: expr[1].map((each) => entryOf(each, line)) };
    case "spread":
      return { kind: "pair", key: undefined, value: within(expr[1]) };
    case "keyword":
      return {
        kind: "pair",
        key: expr[1] === "**" ? undefined : literal(expr[1], expr[3] ?? line),
        value: within(expr[2]),
      };
    case "assign":
      return { kind: "set", target: within(expr[1]), value: within(expr[2]) };
    case "block":
      return block(statements(expr[1], line));
    case "fn":
      return functionOf(expr[1], expr[1].line ?? line);
    case "class":
      return classOf(expr[1]);
  }
}

function statement(stmt: Stmt, line: number): Flow | undefined {
  const within = (expr: Expr): Flow => expression(expr, line);
  const nested = (body: readonly Stmt[]): Flow => block(statements(body, line));
  switch (stmt[0]) {
    case "let":
    case "lazy": {
      const [target, value] = [named(stmt[1], stmt[3] ?? line), expression(stmt[2], stmt[3] ?? line)];
      const isDeclaration = (value.kind === "function" || value.kind === "class") && value.name;
      return isDeclaration ? value : { kind: "set", target, value, declares: true };
    }
    case "bind":
      return {
        kind: "set",
        target: within(stmt[1]),
        value: within(stmt[2]),
        type: optional(stmt[3], line),
        declares: true,
      };
    case "do":
      return within(stmt[1]);
    case "return":
    case "throw":
      return { kind: stmt[0], value: expression(stmt[1], stmt[2] ?? line), line: stmt[2] ?? line };
    case "skip":
    case "stop":
      return { kind: "leave", to: stmt[0] === "skip" ? "continue" : "break" };
    case "if":
      // A condition that the lowering itself gives as true only makes a scope.
      return stmt[1] === true
        ? nested(stmt[2])
        : { kind: "if", test: within(stmt[1]), yes: nested(stmt[2]), no: nested(stmt[3]) };
    case "for":
      return { kind: "loop", target: optional(stmt[4], line), items: within(stmt[2]), body: nested(stmt[3]) };
    case "try": {
      const catches = stmt[2].map(({ types, target, body }) => ({
        types,
        target: optional(target, line),
        body: nested(body),
      }));
      return { kind: "try", body: nested(stmt[1]), catches };
    }
    default:
      return undefined;
  }
}

function statements(body: readonly Stmt[], line: number): Flow[] {
  const flows = ++depth > MAX_DEPTH ? [] : body.map((each) => statement(each, line));
  depth--;
  return flows.filter((each) => each !== undefined);
}

/** The flow of a file. */
export function flowOf(program: Program): Flow {
  depth = 0;
  return block(statements(program, 1));
}
