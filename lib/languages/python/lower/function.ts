// Reduces Python functions.

import { compact } from "../../../model/facts.ts";
import type { Expr, Stmt } from "../../../model/program.ts";
import { type Placed, type PythonFunction, YIELDED } from "../code.ts";
import {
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
import { couldRoute, type Lowering } from "./relevance.ts";
import { lowerBlock } from "./statement.ts";

const NOT_ALLOWED = /\b405\b|(?:Method|Response)NotAllowed|method_not_allowed/i;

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

/** `user: Annotated[User, Depends(f)]` and `user=Depends(f)`, and with `aliases`, `user: CurrentUser` too. */
function markersOf(source: Lowering, parameters: readonly Parameter[], aliases: boolean): Placed[] {
  const asks = (node: PyNode): boolean =>
    some(node, ({ type, children }) => type === "call" && /Depends$|^Security$/.test(lastNameOf(source, children[0])));
  const couldBeAlias = (node: PyNode): boolean => aliases && /^[A-Z]/.test(lastNameOf(source, node));
  return parameters
    .flatMap(({ annotation, fallback }) => [annotation ?? [], fallback ?? []].flat())
    .filter((node) => asks(node) || couldBeAlias(node))
    .map((node) => [source.lineOf(node), lower(source, node)]);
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
    decorators: decorators.map((each): Placed => [source.lineOf(each), lower(source, each)]),
    markers: markersOf(
      source,
      parameters,
      decorators.some(({ type }) => type === "call") || /api|rout|endpoint/.test(source.path),
    ),
    ...refusalsIn(source, body),
  });
  const routing = couldRoute(source, body) ? line : undefined;
  const types = parameters.map(({ annotation }) => /[\w.]+/.exec(source.textOf(annotation))?.[0] ?? null);
  return {
    ...head,
    ...compact({ params, types: types.some(Boolean) ? types : [], routing }),
    body: [...lowerDefaults(source, parameters), ...lowerBody(source, body)],
  };
}

/** Reduces a lambda. */
export function lowerLambda(source: Lowering, node: PyNode): Expr {
  const parameters = parametersOf(source, node);
  const body: Stmt[] = [...lowerDefaults(source, parameters), ["return", lower(source, fieldOf(node, "body"))]];
  return ["fn", { line: source.lineOf(node), params: parameters.map(({ name }) => name), body }];
}
