// The HTTP methods that a default export takes, where it is handed every request and picks among them itself.
import type { Expression, Node, Statement, SwitchStatement } from "@swc/core";
import { HTTP_METHODS } from "../../model/routing-names.ts";
import type { Surface } from "./exports.ts";
import { dottedName, keyName, literalText, type Script, unwrap } from "./syntax.ts";

const MAX_HOPS = 8;
const METHODS: readonly string[] = HTTP_METHODS;
/** A method that no code names. */
const OTHER = "?";
const REFUSES = /\b(?:405|501)\b|not[ _]?(?:allowed|implemented|supported)/i;
const FAILS = /^throw\b|\b40[04]\b/;

type Lookup = (name: string) => Node | undefined;

/** `req.method` or `method`, in any case. */
function isMethod(node: Expression): boolean {
  const inner = unwrap(node);
  const callee = inner.type === "CallExpression" ? unwrap(inner.callee as Expression) : undefined;
  if (callee?.type === "MemberExpression")
    return /Case$/.test(keyName(callee.property) ?? "") && isMethod(callee.object);
  return /^(?:\w+\.)?method$/.test(dottedName(inner) ?? "");
}

/** The method in `"POST"` or `HttpMethod.Post`. */
function methodIn(node: Expression | null | undefined): string | undefined {
  const name = node ? (literalText(node) ?? dottedName(node)?.replace(/.*\./, ""))?.toUpperCase() : undefined;
  return METHODS.includes(name ?? "") ? name : undefined;
}

/** The methods in a list, or the keys of a table that has no others. */
function methodsIn(given: Node | undefined, lookUp: Lookup): string[] | undefined {
  const written = given && unwrap(given as Expression);
  const named = written?.type === "Identifier" ? lookUp(written.value) : written;
  const node = named && unwrap(named as Expression);
  const names =
    node?.type === "ArrayExpression"
      ? node.elements.map((each) => methodIn(each?.expression))
      : node?.type === "ObjectExpression"
        ? node.properties.map((each) => keyName("key" in each ? each.key : each)?.toUpperCase())
        : [];
  return names.length > 0 && names.every((name) => METHODS.includes(name ?? "")) ? (names as string[]) : undefined;
}

/** Whether a condition holds for a method, if that alone settles it. */
function holds(test: Expression, method: string, lookUp: Lookup): boolean | undefined {
  const node = unwrap(test);
  if (node.type === "UnaryExpression" && node.operator === "!") {
    const inner = holds(node.argument, method, lookUp);
    return inner === undefined ? inner : !inner;
  }
  if (node.type === "CallExpression" && node.callee.type === "MemberExpression" && node.arguments[0]) {
    const asks = keyName(node.callee.property) === "includes" && isMethod(node.arguments[0].expression);
    return asks ? methodsIn(node.callee.object, lookUp)?.includes(method) : undefined;
  }
  if (node.type !== "BinaryExpression") return undefined;
  const { operator, left, right } = node;
  if (operator === "&&" || operator === "||") {
    const [a, b, decisive] = [holds(left, method, lookUp), holds(right, method, lookUp), operator === "||"];
    return a === decisive || b === decisive ? decisive : a === b ? a : undefined;
  }
  const named = isMethod(left) ? methodIn(right) : isMethod(right) ? methodIn(left) : undefined;
  return named && /^[!=]=/.test(operator) ? (named === method) === operator.startsWith("=") : undefined;
}

/** The statements of a `switch` on the method, from the case that it enters. */
function entered({ cases }: SwitchStatement, method: string): Statement[] {
  const own = cases.findIndex(({ test }) => methodIn(test) === method);
  const first = own < 0 ? cases.findIndex(({ test }) => !test) : own;
  return first < 0 ? [] : cases.slice(first).flatMap(({ consequent }) => consequent);
}

/** Adds the statements that may run for a method to `found`, and says how they surely end. */
function follow(body: readonly Statement[], method: string, lookUp: Lookup, found: Set<Statement>): string | undefined {
  const inner = (...statements: (Statement | null | undefined)[]): string | undefined =>
    follow(
      statements.flatMap((each) => each ?? []),
      method,
      lookUp,
      found,
    );
  for (const node of body) {
    let end: string | undefined;
    if (node.type === "BlockStatement") end = inner(...node.stmts);
    else if (node.type === "TryStatement") end = inner(node.block);
    else if (node.type === "IfStatement") {
      const taken = holds(node.test, method, lookUp);
      const ends = [node.consequent, node.alternate].filter((_, at) => taken !== (at === 1)).map((arm) => inner(arm));
      end = ends.includes(undefined) ? undefined : ends[0];
    } else if (node.type === "SwitchStatement" && isMethod(node.discriminant))
      end = inner(...entered(node, method))?.replace("Break", "") || undefined;
    else if (node.type === "BreakStatement") end = "Break";
    else {
      found.add(node);
      end = /^(?:Return|Throw)/.exec(node.type)?.[0];
    }
    if (end) return end;
  }
  return undefined;
}

/** The methods for which a function does something of its own, provided that it turns every other away. */
function ofFunction(source: Script, body: readonly Statement[], outer: Lookup): string[] | undefined {
  const declared = body.flatMap((each) => (each.type === "VariableDeclaration" ? each.declarations : []));
  const lookUp: Lookup = (name) => declared.find(({ id }) => dottedName(id) === name)?.init ?? outer(name);
  const runFor = (method: string): Set<Statement> => {
    const found = new Set<Statement>();
    follow(body, method, lookUp, found);
    return found;
  };
  const fallback = runFor(OTHER);
  const runs = new Map(METHODS.map((method) => [method, runFor(method)]));
  const own = [...runs].filter(([, run]) => run.size !== fallback.size || [...run].some((each) => !fallback.has(each)));
  if (own.length === 0) {
    const table = [...fallback]
      .map((each) => /(\w+)\[\s*(?:\w+\.)?method\b/.exec(source.textOf(each))?.[1])
      .find(Boolean);
    return table ? methodsIn(lookUp(table), lookUp) : undefined;
  }
  const forOthers = [...fallback].filter((each) => own.some(([, run]) => !run.has(each))).map(source.textOf);
  const isRefused = forOthers.some((text) => REFUSES.test(text)) || FAILS.test(forOthers[0] ?? "");
  // A method that is only answered with a refusal is no route.
  const served = own.filter(
    ([, run]) => ![...run].some((each) => !fallback.has(each) && /\b405\b/.test(source.textOf(each))),
  );
  const doesNothing = [...fallback].every(({ type }) => type === "VariableDeclaration");
  return (isRefused || doesNothing) && served.length > 0 ? served.map(([method]) => method) : undefined;
}

/** The methods of a module's default export: by its tests, its `switch`, or a table that it or its wrapper is given. */
export function methodsOf(source: Script, { valueNamed: lookUp, exports }: Surface): string[] | undefined {
  const within = (value: Node | undefined, hops: number): string[] | undefined => {
    const node = value && hops <= MAX_HOPS ? unwrap(value as Expression) : undefined;
    if (node?.type === "Identifier") return within(lookUp(node.value), hops + 1);
    if (node?.type === "ObjectExpression") return methodsIn(node, lookUp);
    if (node?.type === "CallExpression")
      return node.arguments.map(({ expression }) => within(expression, hops + 1)).find(Boolean);
    const body = node?.type.includes("Function") && "body" in node ? node.body : undefined;
    return body && "stmts" in body ? ofFunction(source, body.stmts, lookUp) : undefined;
  };
  const local = exports.find(([name, , , from]) => name === "default" && from === undefined)?.[2];
  return local === undefined ? undefined : within(lookUp(local), 0);
}
