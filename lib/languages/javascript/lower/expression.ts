// Reduces JavaScript expressions to the linker's small language.
import type {
  CallExpression,
  Expression,
  HasSpan,
  NewExpression,
  ObjectExpression,
  Pattern,
  Argument as SwcArgument,
  UnaryOperator,
} from "@swc/core";
import type { Argument, Entry, Expr, Operator } from "../../../model/program.ts";
import { PAGES } from "../marks.ts";
import type { Scan } from "../scan.ts";
import { dottedName, inlineSpecifier, keyName, rootName, type Script, unwrap } from "../syntax.ts";
import { lowerClass, lowerFunction } from "./function.ts";
import { describesVariable, lowerSchema, lowerVariable } from "./schema.ts";
import { lowerElement, lowerMessage } from "./views.ts";

/** What lowering needs to know of the file. */
export interface Lowering {
  source: Script;
  /** What the evaluator's program depends on. Without it the program is whole. */
  scan: Scan | undefined;
  /** Names whose calls never give a URL, a router or a model: loggers, validators, React. */
  inert: ReadonlySet<string>;
  /** How many functions are around the current node, or in a whole program how many expressions. */
  depth: number;
  /** The names that functions assign to. */
  assigned: Set<string>;
  /** Counts the temporary names made for destructuring. */
  temporaries: number;
  /** A `break` here leaves a loop, and not a `switch`. */
  inLoop: boolean;
}

/** The name that stands for `process.env` and its like. Nothing binds it. */
export const ENVIRONMENT = "%env";

const OPERATORS: Readonly<Record<string, Operator>> = {
  "+": "+",
  "||": "||",
  "??": "??",
  "&&": "&&",
  "===": "==",
  "==": "==",
  "!==": "!=",
  "!=": "!=",
  in: "in",
};

/** A whole program is lowered in the main process, whose stack must not overflow. */
const MAX_DEPTH = 300;

const PLACEHOLDER_HOST = /^(?:localhost|127\.0\.0\.1|0\.0\.0\.0)$|(?:^|\.)example\.\w+$/;

/** A web address gives its path, if that could be the server's own. The path of another host may be a secret. */
function lowerString(text: string): Expr {
  const [, host = "", path] = /^https?:\/\/([\w.-]+)(?::\d+)?(\/[\w./-]*|)$/.exec(text) ?? [];
  if (path === undefined) return text;
  return path.length > 1 && !PLACEHOLDER_HOST.test(host) ? null : ["call", ["id", "%address"], [path], 0];
}

const hasPages = ({ scan }: Lowering): boolean => ((scan?.all ?? 0) & PAGES) !== 0;

/** In a whole program, a literal, a name or a text with the line of a node. */
export function placed({ scan, source }: Lowering, expr: Expr, node: object): Expr {
  if (scan || expr === null) return expr;
  const line = source.lineOf(node as HasSpan);
  if (!Array.isArray(expr)) return ["literal", expr, line];
  if (expr[0] === "id" || expr[0] === "text") expr[2] ??= line;
  return expr[0] === "none" ? ["literal", null, line] : expr;
}

/** What a pattern or an assignment sets, in a whole program. */
export function lowerTarget(file: Lowering, node: Pattern | undefined): Expr {
  const withDefault = (target: Expr, given: Expression | undefined): Expr =>
    given ? ["op", "default", target, lower(file, given)] : target;
  if (node?.type === "AssignmentPattern") return withDefault(lowerTarget(file, node.left), node.right);
  if (node?.type === "RestElement") return null;
  if (node?.type === "ArrayPattern") return ["list", node.elements.map((each) => lowerTarget(file, each))];
  if (node?.type !== "ObjectPattern") return lower(file, node as Expression);
  const entries = node.properties.map((each): Entry => {
    if (each.type === "RestElement") return [lowerTarget(file, each.argument)];
    const key = placed(file, keyName(each.key) ?? null, each.key);
    if (each.type === "KeyValuePatternProperty") return [key, lowerTarget(file, each.value)];
    return [key, withDefault(lower(file, each.key), each.value)];
  });
  return ["object", entries];
}

function lowerArgument(file: Lowering, argument: SwcArgument | undefined): Argument {
  const value = lower(file, argument?.expression);
  return argument?.spread ? ["spread", value] : value;
}

function lowerCall(file: Lowering, node: CallExpression | NewExpression): Expr {
  const specifier = inlineSpecifier(node);
  if (specifier !== undefined) return [node.callee.type === "Import" ? "import" : "require", specifier];
  const [only] = node.arguments ?? [];
  if (only?.expression.type === "StringLiteral" && rootName(node.callee) === "Symbol")
    return `Symbol(${only.expression.value})`;
  if (file.inert.has(rootName(node.callee) ?? "")) return lowerSchema(file, node);
  const args = (node.arguments ?? []).map((argument) => lowerArgument(file, argument));
  if (node.callee.type === "Import" || dottedName(node.callee) === "require")
    return ["call", ["id", "require"], args, file.source.lineOf(node)];
  const callee = node.callee.type === "Super" ? (["id", "super"] as Expr) : lower(file, node.callee);
  if (callee === null && !args.some(Array.isArray)) return null;
  // In a chain, the call is where its method is named, not where the chain starts.
  const inner = unwrap(node.callee as Expression);
  const method = inner.type === "MemberExpression" ? inner.property : undefined;
  return ["call", callee, args, file.source.lineOf(method ?? node)];
}

function lowerEntry(file: Lowering, property: ObjectExpression["properties"][number]): Entry {
  if (property.type === "SpreadElement") return [lower(file, property.arguments)];
  if (property.type === "Identifier")
    return [placed(file, property.value, property), placed(file, ["id", property.value], property)];
  const { key } = property;
  const name = key.type === "Computed" ? lower(file, key.expression) : placed(file, keyName(key) ?? null, key);
  if (property.type === "MethodProperty") return [name, ["fn", lowerFunction(file, property, key)]];
  if (property.type !== "KeyValueProperty") return [name, null];
  // In a schema of the environment, the call holds the variable's default.
  if (
    typeof name === "string" &&
    property.value.type === "CallExpression" &&
    describesVariable(file, name, property.value)
  )
    return [name, lowerVariable(file, name, property.value)];
  return [name, lower(file, property.value)];
}

function lowerObject(file: Lowering, node: ObjectExpression): Expr {
  const object: Expr = ["object", node.properties.map((property) => lowerEntry(file, property))];
  // An object has no line of its own, and a page needs one.
  return hasPages(file) && node.properties.length > 1
    ? ["call", ["id", "%placed"], [object], file.source.lineOf(node)]
    : object;
}

function lowerUnary(operator: UnaryOperator, operand: Expr): Expr {
  if (operator === "!") return ["not", operand];
  if (operator === "void") return ["op", "&&", operand, ["none"]];
  if (!Array.isArray(operand)) return operator === "-" && typeof operand === "number" ? 0 - operand : null;
  if (operator === "typeof") return ["call", ["id", "%typeof"], [operand], 0];
  return operator === "delete" && operand[0] === "get"
    ? ["call", ["id", "%delete"], [operand[1], operand[2]], 0]
    : null;
}

/** Lowers an expression. What the linker has no use for becomes `null`, the unknown. */
export function lower(file: Lowering, expression: Expression | null | undefined): Expr {
  if (!expression) return ["none"];
  const node = unwrap(expression);
  if (!file.scan) {
    const expr = ++file.depth > MAX_DEPTH ? null : (asWritten(file, node, expression) ?? reduced(file, node));
    file.depth--;
    return placed(file, expr, node);
  }
  const variable = file.scan.env.variableOf(node);
  if (variable !== undefined) return ["env", variable];
  return file.scan.env.isEnvObject(node) ? ["id", ENVIRONMENT] : reduced(file, node);
}

/** What a whole program has in place of the evaluator's expression, if anything. */
function asWritten(file: Lowering, node: Expression, outer: Expression): Expr | undefined {
  switch (node.type) {
    case "StringLiteral":
      return node.value;
    case "RegExpLiteral":
      return ["pattern", node.pattern, file.source.lineOf(node)];
    case "TaggedTemplateExpression":
      return ["call", lower(file, node.tag), [lower(file, node.template)], 0];
    case "MemberExpression": {
      const { object, property } = node;
      const key = property.type === "Computed" ? lower(file, property.expression) : (keyName(property) ?? null);
      return [
        "get",
        lower(file, object),
        key,
        file.source.lineOf(property),
        outer.type === "OptionalChainingExpression",
      ];
    }
    case "BinaryExpression":
      return ["apply", OPERATORS[node.operator] ?? node.operator, [lower(file, node.left), lower(file, node.right)]];
    case "UnaryExpression":
      return ["apply", node.operator, [lower(file, node.argument)]];
    default:
      return undefined;
  }
}

function reduced(file: Lowering, node: Expression): Expr {
  switch (node.type) {
    case "StringLiteral":
      return lowerString(node.value);
    case "NumericLiteral":
    case "BooleanLiteral":
      return Number.isFinite(Number(node.value)) ? node.value : null;
    case "NullLiteral":
      return ["none"];
    case "Identifier":
      return node.value === "undefined" ? ["none"] : ["id", node.value];
    case "ThisExpression":
      return ["id", "this"];
    case "MetaProperty":
      return ["id", node.kind];
    case "RegExpLiteral":
      return ["call", ["id", "RegExp"], [node.pattern, node.flags], 0];
    case "TemplateLiteral": {
      const parts = node.quasis.flatMap((quasi, index) => {
        const inserted = node.expressions[index];
        return [quasi.cooked ?? quasi.raw, ...(inserted ? [lower(file, inserted)] : [])];
      });
      return ["text", parts.filter((part) => part !== "")];
    }
    case "TaggedTemplateExpression":
      return dottedName(node.tag) === "$localize" ? lowerMessage(node.template) : null;
    case "MemberExpression": {
      const object = lower(file, node.object);
      const key =
        node.property.type === "Computed" ? lower(file, node.property.expression) : (keyName(node.property) ?? null);
      return object === null ? null : ["get", object, key];
    }
    case "SuperPropExpression":
      return ["get", ["id", "super"], keyName(node.property) ?? null];
    case "CallExpression":
    case "NewExpression":
      return lowerCall(file, node);
    case "BinaryExpression": {
      const operator = OPERATORS[node.operator];
      if (node.operator === ">" && node.right.type === "NumericLiteral" && node.right.value === 0)
        return dottedName(node.left)?.endsWith(".length") ? ["not", ["not", lower(file, node.left)]] : null;
      return operator ? ["op", operator, lower(file, node.left), lower(file, node.right)] : null;
    }
    case "UnaryExpression":
      return lowerUnary(node.operator, lower(file, node.argument));
    case "ConditionalExpression":
      return ["cond", lower(file, node.test), lower(file, node.consequent), lower(file, node.alternate)];
    case "ArrayExpression":
      return ["list", node.elements.map((element) => lowerArgument(file, element))];
    case "ObjectExpression":
      return lowerObject(file, node);
    case "JSXElement":
    case "JSXFragment":
      return hasPages(file) ? lowerElement(file, node) : null;
    case "ArrowFunctionExpression":
    case "FunctionExpression":
      return ["fn", lowerFunction(file, node, "identifier" in node ? node.identifier : undefined)];
    case "ClassExpression":
      return ["class", lowerClass(file, node, node.identifier)];
    case "AssignmentExpression": {
      if (file.depth > 0 && node.left.type === "Identifier") file.assigned.add(node.left.value);
      const target = file.scan ? lower(file, node.left as Expression) : lowerTarget(file, node.left);
      const value = lower(file, node.right);
      if (Array.isArray(target) && target[0] === "env") return null;
      if (node.operator === "=") return ["assign", target, value];
      const operator = OPERATORS[node.operator.slice(0, -1)];
      return ["assign", target, operator ? ["op", operator, target, value] : null];
    }
    case "UpdateExpression":
      return ["assign", lower(file, node.argument), null];
    case "SequenceExpression":
      return ["get", ["list", node.expressions.map((each) => lower(file, each))], node.expressions.length - 1];
    default:
      return null;
  }
}
