// Reduces JavaScript expressions to the linker's small language.
import type {
  CallExpression,
  Expression,
  NewExpression,
  ObjectExpression,
  Argument as SwcArgument,
  UnaryOperator,
} from "@swc/core";
import { storedArguments, storedDefault, storedText, variableIn } from "../../../analysis/extract/stored-values.ts";
import type { Argument, Entry, Expr, Operator } from "../../../model/program.ts";
import { ADDRESSING, JSX, PAGES } from "../marks.ts";
import { inlineSpecifier, type Scan } from "../scan.ts";
import { dottedName, keyName, rootName, type Script, unwrap } from "../syntax.ts";
import { lowerClass, lowerFunction } from "./function.ts";
import { describesVariable, lowerSchema, lowerVariable } from "./schema.ts";
import { lowerElement, lowerMessage } from "./views.ts";

/** What lowering needs to know of the file. */
export interface Lowering {
  source: Script;
  scan: Scan;
  /** Names whose calls never give a URL, a router or a model: loggers, validators, React. */
  inert: ReadonlySet<string>;
  /** The file holds routers or models, so even its large tables are kept. */
  wired: boolean;
  /** Counts the temporary names made for destructuring. */
  temporaries: number;
  /** A `break` here leaves a loop, and not a `switch`. */
  inLoop: boolean;
}

/** The name that stands for `process.env` and its like. Nothing binds it. */
export const ENVIRONMENT = "%env";

/** The most syntax nodes in a table that is kept where nothing shows that it bears on a route. */
const MAX_TABLE = 800;
const MAX_ROUTE_TABLE = 20_000;
const MAX_VIEW_TABLE = 150;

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

const PLACEHOLDER_HOST = /^(?:localhost|127\.0\.0\.1|0\.0\.0\.0)$|(?:^|\.)example\.\w+$/;

/** `left`, or where that is missing or false, `right`. What follows an environment variable is its default value. */
export function fallback(operator: Operator, left: Expr, right: Expr): Expr {
  const variable = variableIn(left);
  return ["op", operator, left, variable === undefined ? right : storedDefault(variable, right)];
}

/** Of a web address only the path is kept, and only of a placeholder's host: a real one's path may be a secret. */
function lowerAddress(text: string): Expr {
  const [, host = "", path] = /^https?:\/\/([\w.-]+)(?::\d+)?(\/[\w./-]*|)$/.exec(text) ?? [];
  if (path === undefined || (path.length > 1 && !PLACEHOLDER_HOST.test(host))) return null;
  return ["call", ["id", "%address"], [storedText(path)], 0];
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
    return storedText(`Symbol(${only.expression.value})`);
  if (file.inert.has(rootName(node.callee) ?? "")) return lowerSchema(file, node);
  const args = (node.arguments ?? []).map((argument) => lowerArgument(file, argument));
  if (node.callee.type === "Import" || dottedName(node.callee) === "require")
    return ["call", ["id", "require"], args, file.source.lineOf(node)];
  const callee = node.callee.type === "Super" ? (["id", "super"] as Expr) : lower(file, node.callee);
  if (callee === null && !args.some(Array.isArray)) return null;
  // A reader's second argument is the setting's default: `config.get("JWT_SECRET", "…")`.
  const [first, second] = args;
  if (
    typeof first === "string" &&
    /^[A-Z][A-Z_\d]+$/.test(first) &&
    typeof second === "string" &&
    !second.startsWith("/")
  ) {
    args[1] = storedDefault(first, second);
  }
  // In a chain, the call is where its method is named, not where the chain starts.
  const inner = unwrap(node.callee as Expression);
  const method = inner.type === "MemberExpression" ? inner.property : undefined;
  return ["call", callee, storedArguments(keyName(method ?? inner) ?? "", args), file.source.lineOf(method ?? node)];
}

function lowerEntry(file: Lowering, property: ObjectExpression["properties"][number]): Entry {
  if (property.type === "SpreadElement") return [lower(file, property.arguments)];
  if (property.type === "Identifier") return [property.value, ["id", property.value]];
  const { key } = property;
  const name = key.type === "Computed" ? lower(file, key.expression) : (keyName(key) ?? null);
  if (property.type === "MethodProperty") return [name, ["fn", lowerFunction(file, property)]];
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

function isBulkData({ wired, scan }: Lowering, node: Expression): boolean {
  if (wired) return false;
  if (scan.all & JSX) return scan.sizeOf(node) > MAX_VIEW_TABLE;
  return scan.sizeOf(node) > ((scan.marks.get(node) ?? 0) & ADDRESSING ? MAX_ROUTE_TABLE : MAX_TABLE);
}

function lowerObject(file: Lowering, node: ObjectExpression): Expr {
  const object: Expr = ["object", node.properties.map((property) => lowerEntry(file, property))];
  // An object has no line of its own, and a page needs one.
  return file.scan.all & PAGES && node.properties.length > 1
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
  const variable = file.scan.env.variableOf(node);
  if (variable !== undefined) return ["env", variable];
  if (file.scan.env.isEnvObject(node)) return ["id", ENVIRONMENT];
  switch (node.type) {
    case "StringLiteral":
      return node.value === " " ? " " : (storedText(node.value) ?? lowerAddress(node.value));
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
      return ["call", ["id", "RegExp"], [storedText(node.pattern), node.flags], 0];
    case "TemplateLiteral": {
      const parts = node.quasis.flatMap((quasi, index) => {
        const inserted = node.expressions[index];
        return [storedText(quasi.cooked ?? quasi.raw), ...(inserted ? [lower(file, inserted)] : [])];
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
      if (!operator) return null;
      const [left, right] = [lower(file, node.left), lower(file, node.right)];
      return operator === "||" || operator === "??" ? fallback(operator, left, right) : ["op", operator, left, right];
    }
    case "UnaryExpression":
      return lowerUnary(node.operator, lower(file, node.argument));
    case "ConditionalExpression": {
      const [test, otherwise] = [lower(file, node.test), lower(file, node.alternate)];
      const then = lower(file, node.consequent);
      const [tested, other] = [variableIn(then) ?? file.scan.env.variableOf(unwrap(node.test)), variableIn(otherwise)];
      return [
        "cond",
        test,
        other ? storedDefault(other, then) : then,
        tested ? storedDefault(tested, otherwise) : otherwise,
      ];
    }
    case "ArrayExpression":
    case "ObjectExpression":
      if (isBulkData(file, node)) return null;
      if (node.type === "ArrayExpression")
        return ["list", node.elements.map((element) => lowerArgument(file, element))];
      return lowerObject(file, node);
    case "JSXElement":
    case "JSXFragment":
      return file.scan.all & PAGES ? lowerElement(file, node) : null;
    case "ArrowFunctionExpression":
    case "FunctionExpression":
      return ["fn", lowerFunction(file, node)];
    case "ClassExpression":
      return ["class", lowerClass(file, node, node.identifier)];
    case "AssignmentExpression": {
      file.scan.assignments.delete(node);
      const target = lower(file, node.left as Expression);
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
