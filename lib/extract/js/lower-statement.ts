// Reduces JavaScript statements, and so whole modules, to the linker's small language.
import type {
  ForInStatement,
  ForOfStatement,
  ForStatement,
  ModuleItem,
  Pattern,
  Statement,
  TsEnumDeclaration,
  TsModuleDeclaration,
} from "@swc/core";
import type { Import } from "../facts.ts";
import { frameworkOf } from "../frameworks.ts";
import { type Entry, type Expr, type Stmt, unlessSecret } from "../program.ts";
import { DEFAULT_BINDING } from "./exports.ts";
import { fallback, type Lowering, lower } from "./lower-expression.ts";
import { lowerClass, lowerFunction } from "./lower-function.ts";
import { JSX, ROUTING, type Scan } from "./scan.ts";
import { boundNames, dottedName, keyName, type Source } from "./syntax.ts";

const INERT_PACKAGE =
  /^(?:zod|joi|yup|valibot|@sinclair\/typebox|class-validator|class-transformer|@nestjs\/swagger|react)(?:\/|$)/;
const INERT_GLOBALS = ["console", "Date", "Math", "JSON", "Error", "Intl", "Symbol", "z"];

/** Binds a pattern to a value, one plain name at a time. */
export function bind(file: Lowering, pattern: Pattern | null | undefined, value: Expr): Stmt[] {
  if (!pattern) return [];
  if (pattern.type === "Identifier") return [["let", pattern.value, unlessSecret(pattern.value, value)]];
  if (pattern.type === "AssignmentPattern") {
    const given = unlessSecret(dottedName(pattern.left) ?? "", lower(file, pattern.right));
    return bind(file, pattern.left, fallback("default", value, given));
  }
  if (value === null || (pattern.type !== "ArrayPattern" && pattern.type !== "ObjectPattern")) {
    return boundNames(pattern).map(({ value: name }) => ["let", name, null]);
  }
  const whole: Expr = ["id", `%t${file.temporaries++}`];
  const ofEnv = JSON.stringify(value) === '["get",["id","process"],"env"]';
  const partOf = (key: string | undefined): Expr => (ofEnv && key ? ["env", key] : ["get", whole, key ?? null]);
  const parts =
    pattern.type === "ArrayPattern"
      ? pattern.elements.flatMap((element, index) => bind(file, element, ["get", whole, index]))
      : pattern.properties.flatMap((property): Stmt[] => {
          if (property.type === "RestElement") return bind(file, property.argument, whole);
          const part = partOf(keyName(property.key));
          if (property.type === "KeyValuePatternProperty") return bind(file, property.value, part);
          const given = unlessSecret(property.key.value, lower(file, property.value));
          return [["let", property.key.value, property.value ? fallback("default", part, given) : part]];
        });
  return [["let", whole[1], value], ...parts];
}

function lowerEnum(file: Lowering, { id, members }: TsEnumDeclaration): Stmt {
  let next: number | null = 0;
  const entries = members.map((member): Entry => {
    const value: Expr = member.init ? unlessSecret(member.id.value, lower(file, member.init)) : next;
    next = typeof value === "number" ? value + 1 : null;
    return [member.id.value, value];
  });
  return ["let", id.value, ["object", entries]];
}

/** A namespace is a function that returns its declarations, called at once. */
function lowerNamespace(file: Lowering, { id, body, declare }: TsModuleDeclaration): Stmt[] {
  if (declare || body?.type !== "TsModuleBlock") return [];
  const statements = lowerStatements(file, body.body);
  const entries = statements.flatMap((each): Entry[] => (each[0] === "let" ? [[each[1], ["id", each[1]]]] : []));
  return entries.length === 0
    ? []
    : [["let", id.value, ["call", ["fn", { body: [...statements, ["return", ["object", entries]]] }], [], 0]]];
}

function lowerEach(file: Lowering, node: ForOfStatement | ForInStatement): Stmt {
  const pattern = node.left.type === "VariableDeclaration" ? node.left.declarations[0]?.id : node.left;
  const right = lower(file, node.right);
  const items: Expr = node.type === "ForInStatement" ? ["call", ["get", ["id", "Object"], "keys"], [right], 0] : right;
  return ["for", "%item", items, [...bind(file, pattern, ["id", "%item"]), ...lowerStatement(file, node.body)]];
}

/** `for (let i = 0; i < table.length; i++)` runs over the table's indexes; any other count is unknown. */
function lowerCount(file: Lowering, { init, test, body }: ForStatement): Stmt {
  const counter = init?.type === "VariableDeclaration" ? init.declarations[0] : undefined;
  const bound = test?.type === "BinaryExpression" && test.operator === "<" ? test.right : undefined;
  const table = bound?.type === "MemberExpression" && keyName(bound.property) === "length" ? bound.object : undefined;
  const items: Expr =
    table && lower(file, counter?.init) === 0 ? ["call", ["get", lower(file, table), "keys"], [], 0] : null;
  return ["for", boundNames(counter?.id)[0]?.value ?? "%item", items, lowerStatement(file, body)];
}

function branch(test: Expr, then: Stmt[], otherwise: Stmt[] = []): Stmt[] {
  return then.length + otherwise.length === 0 ? [] : [["if", test, then, otherwise]];
}

function lowerStatement(file: Lowering, node: ModuleItem | Statement | undefined): Stmt[] {
  switch (node?.type) {
    case "ExportDeclaration":
      return lowerStatement(file, node.declaration);
    case "ExportDefaultDeclaration": {
      if (node.decl.type === "TsInterfaceDeclaration") return [];
      return [["let", node.decl.identifier?.value ?? DEFAULT_BINDING, lower(file, node.decl)]];
    }
    case "ExportDefaultExpression":
      return [["let", DEFAULT_BINDING, lower(file, node.expression)]];
    case "TsExportAssignment":
      return [["do", ["assign", ["get", ["id", "module"], "exports"], lower(file, node.expression)]]];
    case "VariableDeclaration":
      return node.declarations.flatMap(({ id, init }) => bind(file, id, node.declare ? null : lower(file, init)));
    case "FunctionDeclaration":
      return node.body ? [["let", node.identifier.value, ["fn", lowerFunction(file, node)]]] : [];
    case "ClassDeclaration":
      return [["let", node.identifier.value, ["class", lowerClass(file, node, node.identifier)]]];
    case "TsEnumDeclaration":
      return [lowerEnum(file, node)];
    case "TsModuleDeclaration":
      return lowerNamespace(file, node);
    case "ExpressionStatement": {
      const value = lower(file, node.expression);
      return Array.isArray(value) ? [["do", value]] : [];
    }
    case "ReturnStatement":
      return [["return", lower(file, node.argument)]];
    case "ContinueStatement":
      return [["skip"]];
    case "BlockStatement":
      return branch(true, lowerStatements(file, node.stmts));
    case "IfStatement": {
      const arm = (body: Statement | undefined): Stmt[] =>
        body?.type === "BlockStatement" ? lowerStatements(file, body.stmts) : lowerStatement(file, body);
      return branch(lower(file, node.test), arm(node.consequent), arm(node.alternate));
    }
    case "TryStatement":
      return [...lowerStatement(file, node.block), ...lowerStatement(file, node.finalizer)];
    case "SwitchStatement":
      return node.cases.flatMap(({ test, consequent }) =>
        branch(
          test ? ["op", "==", lower(file, node.discriminant), lower(file, test)] : null,
          lowerStatements(file, consequent),
        ),
      );
    case "ForOfStatement":
    case "ForInStatement":
      return [lowerEach(file, node)];
    case "ForStatement":
      return [lowerCount(file, node)];
    case "WhileStatement":
    case "DoWhileStatement":
      return [["for", "%item", null, lowerStatement(file, node.body)]];
    case "LabeledStatement":
      return lowerStatement(file, node.body);
    default:
      return [];
  }
}

/** Lowers a block. Function declarations come first, as they are hoisted. */
export function lowerStatements(file: Lowering, nodes: readonly (ModuleItem | Statement)[]): Stmt[] {
  const hoisted: Stmt[] = [];
  const rest: Stmt[] = [];
  for (const node of nodes) {
    const inner =
      node.type === "ExportDeclaration"
        ? node.declaration
        : node.type === "ExportDefaultDeclaration"
          ? node.decl
          : node;
    (inner.type.startsWith("Function") ? hoisted : rest).push(...lowerStatement(file, node));
  }
  return [...hoisted, ...rest];
}

/** Lowers a module. A name that it leaves out is unknown, so bindings to nothing useful are dropped. */
export function lowerModule(source: Source, scan: Scan, imports: readonly Import[]): Stmt[] {
  const inert = new Set(INERT_GLOBALS);
  for (const [specifier, , names] of imports) {
    if (INERT_PACKAGE.test(specifier)) for (const name of names) inert.add(typeof name === "string" ? name : name[1]);
  }
  const wired =
    imports.some(([specifier]) => frameworkOf(specifier)) ||
    (scan.all & (ROUTING | JSX)) === ROUTING ||
    /(?:^|\/)\w+\.config\.\w+$/.test(source.path);
  const statements = lowerStatements({ source, scan, inert, wired, temporaries: 0 }, source.items);
  return statements.filter((statement) => statement[0] !== "let" || statement[2] !== null);
}
