// Reduces JavaScript statements, and so whole modules, to the linker's small language.
import type { HasSpan, ModuleItem, Pattern, Statement, TsEnumDeclaration, TsModuleDeclaration } from "@swc/core";
import type { Import } from "../../../model/facts.ts";
import type { Entry, Expr, Stmt } from "../../../model/program.ts";
import { isServerObject } from "../default-server.ts";
import { DEFAULT_BINDING } from "../exports.ts";
import { inertNames } from "../inert.ts";
import { PAGES, ROUTING } from "../marks.ts";
import type { Scan } from "../scan.ts";
import { boundNames, declarationIn, keyName, type Script } from "../syntax.ts";
import { branch, lowerCount, lowerEach, lowerSwitch, lowerWhile } from "./control.ts";
import { ENVIRONMENT, type Lowering, lower, lowerTarget, placed } from "./expression.ts";
import { lowerClass, lowerFunction } from "./function.ts";

/** Binds a pattern to a value, one plain name at a time. */
export function bind(file: Lowering, pattern: Pattern | null | undefined, value: Expr): Stmt[] {
  if (!pattern) return [];
  if (!file.scan) return [["bind", lowerTarget(file, pattern), value]];
  if (pattern.type === "Identifier") return [["let", pattern.value, value]];
  if (pattern.type === "AssignmentPattern") {
    return bind(file, pattern.left, ["op", "default", value, lower(file, pattern.right)]);
  }
  if (value === null || (pattern.type !== "ArrayPattern" && pattern.type !== "ObjectPattern")) {
    return boundNames(pattern).map(({ value: name }) => ["let", name, null]);
  }
  const whole: Expr = ["id", `%t${file.temporaries++}`];
  const ofEnv = Array.isArray(value) && value[0] === "id" && value[1] === ENVIRONMENT;
  const partOf = (key: string | undefined): Expr => (ofEnv && key ? ["env", key] : ["get", whole, key ?? null]);
  const parts =
    pattern.type === "ArrayPattern"
      ? pattern.elements.flatMap((element, index) =>
          element?.type === "RestElement"
            ? bind(file, element.argument, ["call", ["get", whole, "slice"], [index], 0])
            : bind(file, element, ["get", whole, index]),
        )
      : pattern.properties.flatMap((property): Stmt[] => {
          if (property.type === "RestElement") {
            const taken = pattern.properties.flatMap((each) => ("key" in each ? (keyName(each.key) ?? []) : []));
            return bind(file, property.argument, ["call", ["id", "%rest"], [whole, ...taken], 0]);
          }
          const part = partOf(keyName(property.key));
          if (property.type === "KeyValuePatternProperty") return bind(file, property.value, part);
          const given = lower(file, property.value);
          return [["let", property.key.value, property.value ? ["op", "default", part, given] : part]];
        });
  return [["let", whole[1], value], ...parts];
}

/** The line of a statement, which only a whole program has. */
function lineIn({ scan, source }: Lowering, node: HasSpan): [] | [line: number] {
  return scan ? [] : [source.lineOf(node)];
}

function lowerEnum(file: Lowering, { id, members }: TsEnumDeclaration): Stmt {
  let next: number | null = file.scan ? 0 : null;
  const entries = members.map((member): Entry => {
    const value: Expr = member.init ? lower(file, member.init) : next;
    next = typeof value === "number" ? value + 1 : null;
    return [placed(file, member.id.value, member), value];
  });
  if (!file.scan || entries.every(([, value]) => !Array.isArray(value))) return ["let", id.value, ["object", entries]];
  // A member may be made of those before it, by their bare names or through the enum's.
  const self: Expr = ["id", id.value];
  const steps = entries.map(
    ([name, value]): Stmt => ["let", String(name), ["assign", ["get", self, name], value ?? null]],
  );
  const body: Stmt[] = [["let", id.value, ["object", []]], ...steps, ["return", self]];
  return ["let", id.value, ["call", ["fn", { body }], [], 0]];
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

function lowerStatement(file: Lowering, node: ModuleItem | Statement | undefined): Stmt[] {
  switch (node?.type) {
    case "ExportDeclaration":
      return lowerStatement(file, node.declaration);
    case "ExportDefaultDeclaration": {
      if (node.decl.type === "TsInterfaceDeclaration") return [];
      return [["let", node.decl.identifier?.value ?? DEFAULT_BINDING, lower(file, node.decl), ...lineIn(file, node)]];
    }
    case "ExportDefaultExpression": {
      const value = lower(file, node.expression);
      const serve: Expr = ["call", ["get", ["id", "Bun"], "serve"], [value], file.source.lineOf(node)];
      const isServer = file.scan && isServerObject(node.expression);
      return [["let", DEFAULT_BINDING, value, ...lineIn(file, node)], ...(isServer ? [["do", serve] as Stmt] : [])];
    }
    case "TsExportAssignment":
      return [["do", ["assign", ["get", ["id", "module"], "exports"], lower(file, node.expression)]]];
    case "VariableDeclaration":
      return node.declarations.flatMap(({ id, init }) => [
        ...(node.kind === "var" && init ? boundNames(id).map(({ value }): Stmt => ["outer", value]) : []),
        ...bind(file, id, node.declare ? null : lower(file, init)),
      ]);
    case "FunctionDeclaration":
      return node.body ? [["let", node.identifier.value, ["fn", lowerFunction(file, node, node.identifier)]]] : [];
    case "ClassDeclaration":
      return [
        ["let", node.identifier.value, ["class", lowerClass(file, node, node.identifier)]],
        ...node.body.flatMap((member) =>
          member.type === "StaticBlock"
            ? branch(true, [
                ["let", "this", ["id", node.identifier.value]],
                ...lowerStatements(file, member.body.stmts),
              ])
            : [],
        ),
      ];
    case "TsEnumDeclaration":
      return [lowerEnum(file, node)];
    case "TsModuleDeclaration":
      return lowerNamespace(file, node);
    case "ExpressionStatement": {
      const value = lower(file, node.expression);
      return Array.isArray(value) ? [["do", value]] : [];
    }
    case "ReturnStatement":
      return [["return", lower(file, node.argument), ...lineIn(file, node)]];
    case "ThrowStatement":
      return file.scan ? [] : [["throw", lower(file, node.argument), file.source.lineOf(node)]];
    case "ContinueStatement":
      return [["skip"]];
    case "BreakStatement":
      return file.inLoop && !node.label ? [["stop"]] : [];
    case "BlockStatement":
      return branch(true, lowerStatements(file, node.stmts));
    case "IfStatement": {
      const arm = (body: Statement | undefined): Stmt[] =>
        body?.type === "BlockStatement" ? lowerStatements(file, body.stmts) : lowerStatement(file, body);
      return branch(lower(file, node.test), arm(node.consequent), arm(node.alternate));
    }
    case "TryStatement": {
      if (node.handler && !file.scan) {
        const [target, body] = [lowerTarget(file, node.handler.param), lowerStatement(file, node.handler.body)];
        return [
          ["try", lowerStatement(file, node.block), [{ types: [], target, body }]],
          ...lowerStatement(file, node.finalizer),
        ];
      }
      // To the evaluator a `catch` counts only if it could add a route: its other values are not the usual ones.
      const routes = node.handler && (file.scan?.marks.get(node.handler) ?? 0) & ROUTING;
      const caught = routes ? branch(null, lowerStatement(file, node.handler?.body)) : [];
      return [...lowerStatement(file, node.block), ...caught, ...lowerStatement(file, node.finalizer)];
    }
    case "SwitchStatement":
      return lowerSwitch(file, node);
    case "ForOfStatement":
    case "ForInStatement":
      return [lowerEach(file, node)];
    case "ForStatement":
      return [lowerCount(file, node)];
    case "WhileStatement":
    case "DoWhileStatement":
      return [lowerWhile(file, node.body)];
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
    (declarationIn(node).type.startsWith("Function") ? hoisted : rest).push(...lowerStatement(file, node));
  }
  return [...hoisted, ...rest];
}

function loweringOf(source: Script, more: Partial<Lowering> = {}): Lowering {
  const state = { depth: 0, assigned: new Set<string>(), inLoop: false, temporaries: 0 };
  return { source, scan: undefined, inert: new Set(), ...state, ...more };
}

/** The whole program of a module. */
export function lowerWhole(source: Script): Stmt[] {
  return lowerStatements(loweringOf(source), source.items);
}

/** Lowers a module for the evaluator. A name that it leaves out is unknown, so bindings to nothing useful are dropped. */
export function lowerModule(source: Script, scan: Scan, imports: readonly Import[]): Stmt[] {
  // A page may be given as React's `lazy(…)`, and a router be made in `useMemo(…)`.
  const followsReact = scan.all & PAGES || scan.usesFramework;
  const inert = inertNames(followsReact ? imports.filter(([specifier]) => specifier !== "react") : imports);
  const file = loweringOf(source, { scan, inert });
  const statements = lowerStatements(file, source.items);
  const constants = source.items
    .map(declarationIn)
    .flatMap((each) => (each.type === "VariableDeclaration" && each.kind === "const" ? each.declarations : []));
  for (const { id } of constants) if (id.type === "Identifier") file.assigned.delete(id.value);
  return statements.flatMap((statement): Stmt[] => {
    if (statement[0] !== "let") return [statement];
    const [, name, value] = statement;
    // Code that is not seen to run may call the function that assigns to it.
    if (typeof value === "string" && file.assigned.has(name))
      return [["let", name, ["call", ["id", "%replaceable"], [value], 0]]];
    return value === null ? [] : [statement];
  });
}
