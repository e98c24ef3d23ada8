// Reduces Python functions, keeping only the bodies that could bear on a route or a model.

import { removeSecrets } from "../../../analysis/extract/secrets.ts";
import { compact } from "../../../model/facts.ts";
import type { Expr, Stmt } from "../../../model/program.ts";
import { SETTINGS_FILE } from "../../../model/routing-names.ts";
import { type Placed, type PythonFunction, YIELDED } from "../code.ts";
import {
  argumentsOf,
  type Defined,
  fieldOf,
  isString,
  lastNameOf,
  type Parameter,
  parametersOf,
  some,
  stringOf,
  walk,
} from "../nodes.ts";
import type { PyNode } from "../syntax.ts";
import { lower } from "./expression.ts";
import { couldRoute, isRouterName, isVerbDecorator, type Lowering } from "./relevance.ts";
import { lowerBlock } from "./statement.ts";

/** The most nodes in a body that is kept whatever it does, and in one that is kept as it seems to work on paths. */
const SMALL = 100;
const LARGE = 4000;

const PATH_WORD = /(?:^|_)(?:path|url|rule|route|prefix|endpoint|pattern|version)s?(?:_|$)/i;
const NOT_ALLOWED = /\b405\b|(?:Method|Response)NotAllowed|method_not_allowed/i;

/** Whether its name, its parameters or its literals suggest that it builds a path, or a table of them. */
function worksOnPaths(source: Lowering, names: readonly string[], body: PyNode): boolean {
  const startsPath = (node: PyNode): boolean => node.type === "string" && /^\w*["'][/^]/.test(source.textOf(node));
  return names.some((name) => PATH_WORD.test(name)) || some(body, startsPath);
}

/** Whether it gives a path to a function that is held in a variable, which may be a router's `get`: `method(path)`. */
function forwardsPath(source: Lowering, body: PyNode): boolean {
  return some(body, (node) => {
    const [first] = node.type === "call" && node.children[0]?.type === "identifier" ? argumentsOf(node) : [];
    return first?.type === "identifier" && /^\w*(?:path|url|rule|route)$/.test(source.textOf(first));
  });
}

function isWorthKeeping(source: Lowering, defined: Defined, names: readonly string[], body: PyNode): boolean {
  const { definition, name, decorators } = defined;
  if (name === "__init__" || SETTINGS_FILE.test(source.path)) return true;
  const handlesRequests = names.includes("request") || decorators.some((each) => isVerbDecorator(source, each));
  if (handlesRequests || source.textOf({ from: definition.from, to: definition.from + 5 }) === "async") return false;
  if (body.size <= SMALL) return true;
  return body.size <= LARGE && (worksOnPaths(source, [name, ...names], body) || forwardsPath(source, body));
}

/** What a body says of the HTTP methods that it does not serve. */
function refusalsIn(source: Lowering, body: PyNode): Pick<PythonFunction, "refuses" | "allows"> {
  if (!NOT_ALLOWED.test(source.textOf(body))) return {};
  const [first] = body.children.filter((statement) => !isString(statement));
  const answers = /^(?:call|return_statement|raise_statement)$/.test(first?.type ?? "");
  const says = (node: PyNode): boolean =>
    /^(?:identifier|integer)$/.test(node.type) && NOT_ALLOWED.test(source.textOf(node));
  const isConditional = ({ type }: PyNode): boolean => type === "conditional_expression" || type === "boolean_operator";
  if (first && answers && some(first, says) && !some(first, isConditional)) return { refuses: true };
  const allows = new Set<string>();
  walk(body, (node) => {
    if (node.type !== "call" || lastNameOf(source, node.children[0]) !== "HttpResponseNotAllowed") return;
    walk(node, (inner) => void allows.add(stringOf(source, inner) ?? ""));
  });
  return { allows: [...allows].filter((method) => /^[A-Z]{3,7}$/.test(method)) };
}

/** An expression that is stored outside the program, and so is not seen when that is cleared of secrets. */
function place(source: Lowering, node: PyNode): Placed {
  const value = lower(source, node);
  removeSecrets([["do", value]]);
  return [source.lineOf(node), value];
}

/** `user: Annotated[User, Depends(f)]` and `user=Depends(f)`, and with `aliases`, `user: CurrentUser` too. */
function markersOf(source: Lowering, parameters: readonly Parameter[], aliases: boolean): Placed[] {
  const asks = (node: PyNode): boolean =>
    some(node, ({ type, children }) => type === "call" && /Depends$|^Security$/.test(lastNameOf(source, children[0])));
  const couldBeAlias = (node: PyNode): boolean => aliases && /^[A-Z]/.test(lastNameOf(source, node));
  return parameters
    .flatMap(({ annotation, fallback }) => [annotation ?? [], fallback ?? []].flat())
    .filter((node) => asks(node) || couldBeAlias(node))
    .map((node) => place(source, node));
}

function lowerDefaults(source: Lowering, parameters: readonly Parameter[]): Stmt[] {
  return parameters.flatMap(({ name, fallback }): Stmt[] =>
    fallback ? [["let", name, ["op", "default", ["id", name], lower(source, fallback)]]] : [],
  );
}

function yields({ type, children }: PyNode): boolean {
  return type === "yield" || (!type.endsWith("_definition") && children.some(yields));
}

function lowerBody(source: Lowering, body: PyNode): Stmt[] {
  const statements = lowerBlock(source, body);
  return yields(body) ? [["let", YIELDED, ["list", []]], ...statements, ["return", ["id", YIELDED]]] : statements;
}

/** Reduces a function or a method. */
export function lowerFunction(source: Lowering, defined: Defined): PythonFunction {
  const { definition, decorators } = defined;
  const body = fieldOf(definition, "body");
  const line = source.lineOf(definition);
  if (!body) return { line };
  const parameters = parametersOf(source, definition);
  const params = parameters.map((parameter) => parameter.name);
  const head = compact({
    line,
    decorators: decorators.map((each) => place(source, each)),
    markers: markersOf(
      source,
      parameters,
      decorators.some(({ type }) => type === "call") || /api|rout|endpoint/.test(source.path),
    ),
    ...refusalsIn(source, body),
  });
  const routing = couldRoute(source, body) ? line : undefined;
  if (!routing && !isWorthKeeping(source, defined, params, body))
    return params.some(isRouterName) ? { ...head, ignoresRouter: true } : head;
  const types = parameters.map(({ annotation }) => /[\w.]+/.exec(source.textOf(annotation))?.[0] ?? null);
  return {
    ...head,
    ...compact({ params, types: routing ? types : [], routing }),
    body: [...lowerDefaults(source, parameters), ...lowerBody(source, body)],
  };
}

/** Reduces a lambda. */
export function lowerLambda(source: Lowering, node: PyNode): Expr {
  const parameters = parametersOf(source, node);
  const body: Stmt[] = [...lowerDefaults(source, parameters), ["return", lower(source, fieldOf(node, "body"))]];
  return ["fn", { line: source.lineOf(node), params: parameters.map(({ name }) => name), body }];
}
