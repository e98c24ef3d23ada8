// Reduces Python functions and classes, keeping only the bodies that could bear on a route or a model.
import { compact } from "../../../model/facts.ts";
import {
  type ClassCode,
  DECORATED,
  type Expr,
  type FunctionCode,
  type MemberCode,
  type Stmt,
} from "../../../model/program.ts";
import { REGISTERS_ROUTES, ROUTER_NAME, SETTINGS_FILE, VERBS } from "../../../model/routing-names.ts";
import { storedDefault, unlessSecret } from "../../shared/stored-values.ts";
import { isSettingsClass } from "../env.ts";
import { assignmentOf, childOf, definitionOf, itemsOf, type PyNode, type PySource, stringOf, walk } from "../syntax.ts";
import { lower, lowerArguments, lowerSequence } from "./expression.ts";
import { lowerBlock } from "./statement.ts";

const SHORT_CHARACTERS = 300;
const PATH_FIRST = /\(\s*\w*(?:path|url|rule|route)\b/;
const CONSTRUCTOR = /(?:^|\.)(?:\w*FastAPI|\w*Router|\w*Flask|\w*Blueprint|Api|Namespace)$/;

/** Whether anything under the node makes, extends, configures or passes on what could be a router. */
export function couldRoute(source: PySource, node: PyNode): boolean {
  let found = false;
  walk(node, (inner) => {
    if (inner.type === "ClassDefinition")
      found ||= itemsOf(childOf(inner, "ArgList")).some(([base]) => CONSTRUCTOR.test(source.textOf(base)));
    if (found || (inner.type !== "CallExpression" && inner.type !== "Decorator")) return;
    const list = childOf(inner, "ArgList");
    const callee = list ? source.textOf({ from: Math.max(inner.from, list.from - 60), to: list.from }) : "";
    const method = callee.slice(callee.lastIndexOf(".") + 1);
    const args = itemsOf(list).map((item) => item.at(-1));
    const verb =
      VERBS.has(method) && (inner.type === "Decorator" || stringOf(source, args[0])?.startsWith("/") === true);
    const passes = args.some((arg) => arg?.type === "VariableName" && ROUTER_NAME.test(source.textOf(arg)));
    found =
      verb ||
      passes ||
      (args.length > 0 && REGISTERS_ROUTES.test(method)) ||
      source.frameworks.wiringCalls.has(method) ||
      CONSTRUCTOR.test(callee);
  });
  return found;
}

/** The names of the parameters of every function around a node. */
function parametersAround(source: PySource, { from, to }: PyNode): string[] {
  const names: string[] = [];
  for (
    let node: PyNode | undefined = source.top;
    node;
    node = node.children.find((each) => each.from <= from && to <= each.to)
  )
    names.push(...(childOf(node, "ParamList")?.children.map(source.textOf) ?? []));
  return names;
}

/** Whether it gives a path to a function that was passed in, which may be a router's `get`: `method(path)`. */
function forwardsPath(source: PySource, body: PyNode): boolean {
  let found = false;
  if (PATH_FIRST.test(source.textOf(body))) {
    walk(body, (node) => {
      const [callee, list] = node.type === "CallExpression" ? node.children : [];
      found ||=
        callee?.type === "VariableName" &&
        PATH_FIRST.exec(source.textOf(list))?.index === 0 &&
        parametersAround(source, node).includes(source.textOf(callee));
    });
  }
  return found;
}

function lowerFunction(source: PySource, node: PyNode, always: boolean): FunctionCode {
  const body = childOf(node, "Body");
  if (!body) return {};
  const routing = couldRoute(source, body) ? source.lineOf(node) : undefined;
  const opening = body.children[1];
  const start =
    opening?.type === "ExpressionStatement" && opening.children[0]?.type === "String" ? opening.to : body.from;
  // A docstring does not count.
  const short = body.to - start <= SHORT_CHARACTERS && !childOf(node, "async");
  if (!(always || routing || short || SETTINGS_FILE.test(source.path) || forwardsPath(source, body))) {
    const takesRouter = childOf(node, "ParamList")?.children.some((each) => ROUTER_NAME.test(source.textOf(each)));
    return takesRouter ? { ignoresRouter: true } : {};
  }
  const declared = itemsOf(childOf(node, "ParamList")).filter((item) =>
    item.some(({ type }) => type === "VariableName"),
  );
  const prologue: Stmt[] = [];
  const types: (string | null)[] = [];
  const params = declared.map((item) => {
    const name = source.textOf(item.find(({ type }) => type === "VariableName"));
    const annotation = item.find(({ type }) => type === "TypeDef")?.children.at(-1);
    types.push(/[\w.]+/.exec(source.textOf(annotation))?.[0] ?? null);
    if (item.at(-2)?.type === "AssignOp") {
      prologue.push(["let", name, ["op", "default", ["id", name], unlessSecret(name, lower(source, item.at(-1)))]]);
    }
    return item[0]?.type === "VariableName" ? name : source.textOf(item[0]) + name;
  });
  return {
    ...compact({ params, types: routing ? types : [], routing }),
    body: [...prologue, ...lowerBlock(source, body)],
  };
}

function lowerDecorator(source: PySource, node: PyNode): Expr {
  const [head, ...path] = node.children.filter(({ type }) => type === "VariableName").map(source.textOf);
  const callee = path.reduce((object: Expr, key): Expr => ["get", object, key], ["id", head ?? ""]);
  const list = childOf(node, "ArgList");
  return list ? ["call", callee, lowerArguments(source, itemsOf(list)), source.lineOf(node)] : callee;
}

function lowerMember(source: PySource, node: PyNode, isSettings: boolean): MemberCode[] {
  const defined = definitionOf(node);
  if (defined) {
    const { definition } = defined;
    const name = source.textOf(childOf(definition, "VariableName"));
    const line = source.lineOf(definition);
    if (definition.type === "ClassDefinition")
      return [{ name, line, value: ["class", lowerClass(source, definition)] }];
    const spelt = defined.decorators.map(source.textOf).join("");
    const value: Expr = ["fn", lowerFunction(source, definition, name === "__init__")];
    const decorators = defined.decorators
      .filter((each) => childOf(each, "ArgList"))
      .map((each) => lowerDecorator(source, each));
    const kind = /property|declared_attr/.test(spelt) ? "getter" : "method";
    return [
      { name, line, value, kind, ...compact({ decorators, static: spelt.includes("@staticmethod") || undefined }) },
    ];
  }
  if (node.type !== "AssignStatement") return [];
  const { targets, annotation, value } = assignmentOf(node);
  const name = source.textOf(targets[0]?.[0]);
  const type = annotation && source.textOf(annotation).replace(/\s+/g, " ").slice(0, 120);
  const given = unlessSecret(name, lowerSequence(source, value));
  const stored = isSettings ? storedDefault(name, given) : given;
  return [{ name, line: source.lineOf(node), ...compact({ type }), ...(value.length > 0 ? { value: stored } : {}) }];
}

function lowerClass(source: PySource, node: PyNode): ClassCode {
  const bases = childOf(node, "ArgList");
  const isSettings = /Settings\b/.test(source.textOf(bases)) || isSettingsClass(source, node);
  return {
    name: source.textOf(childOf(node, "VariableName")),
    line: source.lineOf(node),
    bases: lowerArguments(source, itemsOf(bases)),
    decorators: [],
    members: (childOf(node, "Body")?.children ?? []).flatMap((member) => lowerMember(source, member, isSettings)),
  };
}

/** Binds a function or class to its name, then shows it to each decorator. What decorators return is not used. */
export function lowerDefinition(source: PySource, node: PyNode, decorators: readonly PyNode[]): Stmt[] {
  const name = source.textOf(childOf(node, "VariableName"));
  const value: Expr =
    node.type === "ClassDefinition" ? ["class", lowerClass(source, node)] : ["fn", lowerFunction(source, node, false)];
  if (decorators.length === 0) return [["let", name, value]];
  // Decorators are evaluated before the name is bound, which matters to `@items.get("/") def items()`.
  const subject: Expr = ["id", DECORATED];
  const applied = decorators.map(
    (each): Stmt => ["do", ["call", lowerDecorator(source, each), [subject], source.lineOf(each)]],
  );
  return [["let", DECORATED, value], ...applied, ["let", name, subject]];
}
