// Reduces JavaScript functions and classes, keeping only the bodies that could bear on a route or a model.
import type {
  Class,
  ClassMember,
  Decorator,
  Expression,
  Identifier,
  Node,
  Param,
  Pattern,
  Span,
  Statement,
  TsParameterProperty,
  TsTypeAnnotation,
} from "@swc/core";
import { injectedToken } from "../../../analysis/evaluate/spelling.ts";
import { compact } from "../../../model/facts.ts";
import type { ClassCode, Expr, FunctionCode, MemberCode, Stmt } from "../../../model/program.ts";
import { SETTINGS_FILE } from "../../../model/routing-names.ts";
import { ADDRESSING, DECORATING, DELEGATING, HOOKS, JSX, PAGES, ROUTING, SETTINGS } from "../marks.ts";

import { keyName, unwrap } from "../syntax.ts";
import { type Lowering, lower } from "./expression.ts";
import { bind, lowerStatements } from "./statement.ts";

/** What arrows, functions, methods and constructors have in common. */
interface FunctionNode {
  span: Span;
  params: (Param | Pattern | TsParameterProperty)[];
  body?: { stmts: Statement[] } | Expression | undefined;
  async?: boolean;
}

// Sizes count syntax nodes, so comments, types and layout do not matter. A line of code has about ten.
const SHORT = 64;
// An async function is mostly a handler. One that only passes a router on, or returns one, is shorter still.
const SHORT_ASYNC = 22;
// A helper that speaks of paths and methods, or that is in a file with routers or models.
const LONG = 2000;
// A function with no parameters that reads the environment.
const LOADER = 400;
const ROUTER_TYPE =
  /^(?:\w+\.)?(?:Express|Application|Router|Fastify\w*Instance|\w*Hono|Elysia|I?Nest\w*Application)\b(?!\.)/;

function annotationOf(file: Lowering, node: object): string | undefined {
  const annotation = (node as { typeAnnotation?: TsTypeAnnotation }).typeAnnotation?.typeAnnotation;
  return annotation ? file.source.textOf(annotation).replace(/\s+/g, " ").slice(0, 80) : undefined;
}

function isNamedLikeRouter({ source }: Lowering, param: FunctionNode["params"][number]): boolean {
  const pattern = param.type === "Parameter" ? param.pat : param;
  return pattern.type === "Identifier" && source.frameworks.routerName.test(pattern.value);
}

function isWorthKeeping(file: Lowering, node: FunctionNode, marks: number): boolean {
  if (marks & PAGES) return true;
  if (marks & ROUTING) return !(marks & JSX) || file.wired;
  if (marks & (JSX | HOOKS) && !(file.scan.all & PAGES)) return false;
  if (marks & DECORATING || (marks & DELEGATING && file.wired)) return true;
  const [first] = node.params;
  if (file.wired && first && ROUTER_TYPE.test(annotationOf(file, first.type === "Parameter" ? first.pat : first) ?? ""))
    return true;
  if (SETTINGS_FILE.test(file.source.path)) return true;
  // `(t) => ({ … })` is how a table's columns and relations are given.
  const makesObject = node.body && !("stmts" in node.body) && unwrap(node.body).type === "ObjectExpression";
  const size = file.scan.sizeOf(node);
  const loadsSettings = (marks & SETTINGS) !== 0 && node.params.length === 0 && size <= LOADER;
  if (node.async || loadsSettings) return loadsSettings || size <= SHORT_ASYNC;
  const isRelevant = file.wired || (marks & ADDRESSING) !== 0;
  // Beside components, a helper seldom serves a route.
  if (file.scan.all & JSX) return isRelevant && (makesObject || size <= SHORT);
  return makesObject || size <= (isRelevant ? LONG : SHORT);
}

/** Lowers a function that is not a method. */
export function lowerFunction(file: Lowering, node: FunctionNode): FunctionCode {
  return { line: file.source.lineOf(node), ...lowerCode(file, node) };
}

/** A function's parameters and body, if they are worth keeping. `always` keeps them whatever they hold. */
function lowerCode(file: Lowering, node: FunctionNode, always = false): FunctionCode {
  const marks = file.scan.marks.get(node as unknown as Node) ?? 0;
  if (!node.body || !(always || isWorthKeeping(file, node, marks)))
    return node.params.some((param) => isNamedLikeRouter(file, param)) ? { ignoresRouter: true } : {};
  const prologue: Stmt[] = [];
  const properties: string[] = [];
  const types: (string | null)[] = [];
  const tokens: Expr[] = [];
  const params = node.params.flatMap((param, index) => {
    const pattern = param.type === "Parameter" ? param.pat : param.type === "TsParameterProperty" ? param.param : param;
    const inner =
      pattern.type === "AssignmentPattern" ? pattern.left : pattern.type === "RestElement" ? pattern.argument : pattern;
    const name = inner.type === "Identifier" ? inner.value : `%${index}`;
    if (name === "this") return [];
    types.push(/^[\w.]+/.exec(annotationOf(file, inner) ?? "")?.[0] ?? null);
    tokens.push(("decorators" in param && injectedToken(lowerDecorators(file, param.decorators))) || null);
    if (pattern.type !== "Identifier")
      prologue.push(...bind(file, pattern.type === "RestElement" ? inner : pattern, ["id", name]));
    if (param.type === "TsParameterProperty") {
      properties.push(name);
      prologue.push(["do", ["assign", ["get", ["id", "this"], name], ["id", name]]]);
    }
    return [pattern.type === "RestElement" ? `*${name}` : name];
  });
  const body: Stmt[] =
    "stmts" in node.body ? lowerStatements(file, node.body.stmts) : [["return", lower(file, node.body)]];
  const routing = marks & ROUTING ? file.source.lineOf(node) : undefined;
  return {
    ...compact({ params, properties, types: types.some(Boolean) && (routing || always) ? types : [], routing }),
    ...(tokens.some(Boolean) && { tokens }),
    body: [...prologue, ...body],
  };
}

function lowerDecorators(file: Lowering, decorators: Decorator[] | undefined): Expr[] {
  return (decorators ?? []).map(({ expression }) => lower(file, expression)).filter((each) => each !== null);
}

function lowerMember(file: Lowering, member: ClassMember): MemberCode[] {
  const name = "key" in member ? keyName(member.key) : undefined;
  if (name === undefined || !("key" in member)) return [];
  const head = {
    name,
    line: file.source.lineOf(member.key),
    static: ("isStatic" in member && member.isStatic) || undefined,
  };
  if (member.type === "Constructor") return [{ ...head, kind: "method", value: ["fn", lowerCode(file, member, true)] }];
  if (member.type === "ClassMethod" || member.type === "PrivateMethod") {
    if (member.kind === "setter") return [];
    const decorators = lowerDecorators(file, member.function.decorators);
    // A static method may be a module's `register()`, which names its controllers.
    const code = decorators.length > 0 ? {} : lowerCode(file, member.function, member.isStatic && file.wired);
    return [{ ...head, ...compact({ decorators }), kind: member.kind, value: ["fn", code] }];
  }
  const decorators = lowerDecorators(file, member.decorators);
  const type = decorators.length > 0 ? annotationOf(file, member) : undefined;
  return [
    {
      ...head,
      ...compact({ decorators, type }),
      ...(member.value ? { value: lower(file, member.value) } : {}),
    },
  ];
}

/** Lowers a class. */
export function lowerClass(file: Lowering, node: Class, id: Identifier | undefined): ClassCode {
  return {
    name: id?.value ?? "default",
    line: file.source.lineOf(id ?? node),
    bases: node.superClass ? [lower(file, node.superClass)] : [],
    decorators: lowerDecorators(file, node.decorators),
    members: node.body.flatMap((member) => lowerMember(file, member)),
  };
}
