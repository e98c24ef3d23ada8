// A whole program, as access and tables read it: an object for each part, and one form for what the evaluator has several of.
// It has the source's literals, so it is made when a question needs it and is never stored.

import { weaklyMemoized } from "../base/memoized.ts";

/** A statement or an expression. Every one has a value, as in Ruby. */
export type Flow = Literal | Name | Get | Invocation | Group | Pair | Operation | Control | FlowFunction | FlowClass;

/** A string, a symbol, a number, a boolean or null. `isPattern` marks the source of a regular expression. */
export interface Literal {
  kind: "literal";
  value: string | number | boolean | null;
  line: number;
  isPattern?: true;
}

/** A variable, a function or a type. `this` and `super` stand for their like in every language. */
export interface Name {
  kind: "name";
  name: string;
  line: number;
}

/** A member. An index, `a[b]`, is a call of the member `[]`. */
export interface Get {
  kind: "get";
  of: Flow;
  name: string;
  line: number;
  optional?: boolean;
}

/** A call, a `new`, a decorator or an annotation. An argument that is given by name is a `pair`. */
export interface Invocation {
  kind: "call";
  callee: Flow;
  args: Flow[];
  typeArguments?: Flow[];
}

/** A `list` is also a tuple, an object of pairs, or a pattern. `other` is any syntax whose value is not followed. */
export interface Group {
  kind: "block" | "list" | "other";
  items: Flow[];
}

/** A key and its value. With no key it is a spread. */
export interface Pair {
  kind: "pair";
  key: Flow | undefined;
  value: Flow;
}

/** `!`, `&&`, `||`, `??`, a comparison, `in`, `+`, or any other operator of a whole program. */
export interface Operation {
  kind: "operation";
  operator: string;
  operands: Flow[];
}

/** One `catch`, with the types that it is for. */
export interface Catch {
  types: string[];
  target?: Flow | undefined;
  body: Flow;
}

/** What changes a variable or the order of execution. A `switch` is a chain of `if`. */
export type Control =
  | { kind: "if"; test: Flow; yes: Flow; no: Flow }
  | { kind: "set"; target: Flow; value: Flow; declares?: true; type?: Flow | undefined }
  | { kind: "return" | "throw"; value: Flow; line: number }
  | { kind: "leave"; to: "break" | "continue" }
  | { kind: "try"; body: Flow; catches: Catch[] }
  | { kind: "loop"; target?: Flow | undefined; items: Flow; body: Flow };

/** A parameter. Its target is a name or a pattern. */
export interface FlowParameter {
  target: Flow;
  type?: Flow | undefined;
  fallback?: Flow | undefined;
  decorators?: Flow[];
  /** It takes all the remaining arguments. */
  isRest?: boolean;
}

/** A function, a method or a block. With no `body` it is only declared. */
export interface FlowFunction {
  kind: "function";
  name?: string | undefined;
  /** The line of its name, or else of its start. */
  line: number;
  parameters: FlowParameter[];
  /** Its name for `this`, where it has one of its own. */
  receiver?: string | undefined;
  decorators: Flow[];
  body?: Flow | undefined;
}

/** A class, a module or an `impl`. Its members are functions, fields (`set`) and any other code of its body. */
export interface FlowClass {
  kind: "class";
  name: string;
  line: number;
  bases: Flow[];
  decorators: Flow[];
  members: Flow[];
}

/** What is not read. */
export const OPAQUE: Flow = { kind: "other", items: [] };

/** No statement, or no value. */
export const NOTHING: Flow = { kind: "block", items: [] };

/** An operation. */
export function operation(operator: string, ...operands: Flow[]): Flow {
  return { kind: "operation", operator, operands };
}

/** Statements in order. */
export function block(items: Flow[]): Flow {
  return { kind: "block", items };
}

function partsOf(flow: Flow): (Flow | undefined)[] {
  switch (flow.kind) {
    case "get":
      return [flow.of];
    case "call":
      return [flow.callee, ...(flow.typeArguments ?? []), ...flow.args];
    case "block":
    case "list":
    case "other":
      return flow.items;
    case "pair":
      return [flow.key, flow.value];
    case "operation":
      return flow.operands;
    case "if":
      return [flow.test, flow.yes, flow.no];
    case "set":
      return [flow.target, flow.type, flow.value];
    case "return":
    case "throw":
      return [flow.value];
    case "try":
      return [flow.body, ...flow.catches.map(({ body }) => body)];
    case "loop":
      return [flow.items, flow.body];
    case "function":
      return [
        ...flow.decorators,
        ...flow.parameters.flatMap(({ type, fallback, decorators = [] }) => [...decorators, type, fallback]),
        flow.body,
      ];
    case "class":
      return [...flow.decorators, ...flow.bases, ...flow.members];
    default:
      return [];
  }
}

/** Visits a flow and all that is in it, in source order. `around` is what holds each, innermost last. */
export function walk(flow: Flow, visit: (flow: Flow, around: readonly Flow[]) => void, around: Flow[] = []): void {
  visit(flow, around);
  if (flow.kind === "name" || flow.kind === "literal") return;
  around.push(flow);
  for (const part of partsOf(flow)) if (part) walk(part, visit, around);
  around.pop();
}

/** Everything of one kind in a flow, outermost first. */
export function allOf<Kind extends Flow["kind"]>(kind: Kind, flow: Flow): (Flow & { kind: Kind })[] {
  const found: Flow[] = [];
  walk(flow, (each) => each.kind === kind && found.push(each));
  return found as (Flow & { kind: Kind })[];
}

/** The name or member that an expression ends in, or that it calls. */
export function headOf(flow: Flow | undefined): Name | Get | undefined {
  if (flow?.kind === "call") return headOf(flow.callee);
  return flow?.kind === "name" || flow?.kind === "get" ? flow : undefined;
}

/** The last name of an expression, or "". */
export function nameOf(flow: Flow | undefined): string {
  return headOf(flow)?.name ?? "";
}

/** The text of a pair's key or of a literal. */
export function textOf(flow: Flow | undefined): string | undefined {
  return flow?.kind === "literal" && flow.value !== null ? String(flow.value) : undefined;
}

/** The argument or field with this key, among pairs and the lists of them. */
export function keyed(items: readonly Flow[], key: string): Flow | undefined {
  const pairs = items.flatMap((each) => (each.kind === "list" ? each.items : each));
  const found = pairs.findLast((each) => each.kind === "pair" && textOf(each.key) === key);
  return found?.kind === "pair" ? found.value : undefined;
}

/** An expression as text, whatever its layout and its language. */
export const spell: (flow: Flow) => string = weaklyMemoized((flow: Flow) => {
  const all = (items: readonly Flow[], between = ", "): string => items.map((each) => spell(each)).join(between);
  switch (flow.kind) {
    case "literal":
      return JSON.stringify(flow.value);
    case "name":
      return flow.name;
    case "get":
      return flow.name === "[]" ? spell(flow.of) : `${spell(flow.of)}.${flow.name}`;
    case "call":
      return `${spell(flow.callee)}${flow.typeArguments?.length ? `<${all(flow.typeArguments)}>` : ""}(${all(flow.args)})`;
    case "list":
      return flow.items.some(({ kind }) => kind === "pair") ? `{${all(flow.items)}}` : `[${all(flow.items)}]`;
    case "pair":
      return `${flow.key ? `${textOf(flow.key) ?? spell(flow.key)}: ` : "..."}${spell(flow.value)}`;
    case "operation":
      return flow.operator === "!" ? `!${all(flow.operands)}` : all(flow.operands, ` ${flow.operator} `);
    case "function":
      return flow.body?.kind === "return" ? `() => ${spell(flow.body.value)}` : "(function)";
    default:
      return "…";
  }
});
