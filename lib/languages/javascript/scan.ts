// The one pass over a whole syntax tree: it finds inline imports and environment reads, and marks what functions hold.
import type {
  CallExpression,
  Expression,
  MethodProperty,
  ModuleItem,
  NewExpression,
  Node,
  Span,
  VariableDeclarator,
} from "@swc/core";
import { type Import, namePair } from "../../model/facts.ts";
import { isServerObject } from "./default-server.ts";
import { EnvReads } from "./env.ts";
import { isFree } from "./loading/free-names.ts";
import { callMarker, JSX, lastName, markMethod, PAGES, ROUTING } from "./marks.ts";
import { isPageElement, isPageObject } from "./page-tables.ts";
import { boundNames, dottedName, keyName, literalText, rootName, type Script, unwrap } from "./syntax.ts";

const NO_CODE = new Set<unknown>([
  "ImportDeclaration",
  "JSXText",
  "TsInterfaceDeclaration",
  "TsTypeAliasDeclaration",
  "TsTypeAnnotation",
  "TsTypeParameterDeclaration",
  "TsTypeParameterInstantiation",
]);

// Every runtime's stack holds this much of our own recursion, so all give the same verdict on a deep file.
const MAX_DEPTH = 1000;

/** What the pass found. */
export interface Scan {
  /** The marks of functions and classes, which include those of everything inside them. */
  marks: ReadonlyMap<Node, number>;
  /** The marks of the whole file. */
  all: number;
  /** Where the plain statements are. */
  statements: { span: Span }[];
  inlineImports: Import[];
  /** The names that the code uses and does not declare. */
  free: Set<string>;
  /** The parts that hold no code, such as types, and were not walked. */
  skipped: Node[];
  env: EnvReads;
  /** The frameworks that calls show the use of, with no import. */
  implied: Set<string>;
}

/** The specifier, if the expression is `require("x")` or `import("x")`. */
export function inlineSpecifier(node: Expression): string | undefined {
  if (node.type !== "CallExpression") return undefined;
  const loads = node.callee.type === "Import" || (node.callee.type === "Identifier" && node.callee.value === "require");
  return loads ? literalText(node.arguments[0]?.expression) : undefined;
}

/** The field that a chain of calls starts from: `this.trpc.procedure` for `this.trpc.procedure.input(x).query`. */
function fieldBehind(callee: Expression): string {
  if (callee.type !== "MemberExpression") return "";
  const { object } = callee;
  return object.type === "CallExpression" ? fieldBehind(object.callee as Expression) : (dottedName(object) ?? "");
}

/**
 * Walks the tree. Past the depth limit it throws a RangeError, as a stack overflow would. In a file that is never
 * evaluated, such as a test, it does not ask what each call could set up.
 */
export function scan(source: Script, imports: readonly Import[], isEvaluated: boolean): Scan {
  const marks = new Map<Node, number>();
  const statements: Scan["statements"] = [];
  const inlineImports: Import[] = [];
  const free = new Set<string>();
  const skipped: Node[] = [];
  const implied = new Set<string>();
  const env = new EnvReads(source, imports);
  const fromFramework = new Set(
    source.frameworks
      .declaring(imports)
      .filter(([specifier]) => source.frameworks.builds(specifier))
      .flatMap(([, , names]) => names.map((name) => namePair(name)[1])),
  );

  const markCall = callMarker(source, imports, fromFramework);

  /** Notes the framework that a call shows the use of, if there is one. */
  const noteImplied = (method: string, start: () => string): boolean => {
    const owner = source.frameworks.calls.get(method)?.find(({ root }) => root.test(start()));
    if (owner) implied.add(owner.id);
    return owner !== undefined;
  };

  const noteCall = (node: CallExpression | NewExpression): number => {
    const callee = unwrap(node.callee as Expression);
    const method = lastName(callee);
    if (node.type === "CallExpression") {
      const specifier = inlineSpecifier(node);
      if (specifier !== undefined) inlineImports.push([specifier, source.lineOf(node), ["*"], "inline"]);
      env.noteCall(node, method);
      if (!isEvaluated) return markMethod(node, callee);
      if (noteImplied(method ?? "", () => rootName(callee) ?? fieldBehind(callee))) return ROUTING;
    }
    return markCall(node, callee);
  };

  const note = (node: Expression | ModuleItem | VariableDeclarator | MethodProperty): number => {
    switch (node.type) {
      case "ExportDefaultExpression":
        return isServerObject(node.expression) && noteImplied("serve", () => "Bun") ? ROUTING : 0;
      case "JSXElement":
        return isPageElement(node, fromFramework) ? JSX | PAGES | ROUTING : JSX;
      case "JSXFragment":
        return JSX;
      case "CallExpression":
      case "NewExpression":
        return noteCall(node);
      case "ClassDeclaration":
      case "ClassExpression":
        return node.superClass && fromFramework.has(rootName(node.superClass) ?? "") ? ROUTING : 0;
      case "MemberExpression":
        env.noteMember(node);
        break;
      case "FunctionDeclaration":
      case "ArrowFunctionExpression":
        env.noteParameters(node.params);
        break;
      case "VariableDeclarator":
        env.noteDeclarator(node);
        if (node.init && source.frameworks.frameworkOf(inlineSpecifier(node.init) ?? "")) {
          for (const { value } of boundNames(node.id)) fromFramework.add(value);
        }
        break;
      case "ObjectExpression":
        env.noteObject(node);
        return isPageObject(node) ? PAGES : 0;
      case "BinaryExpression":
        if (node.operator === "||" || node.operator === "??") env.noteFallback(node, node.left, node.right);
        else if (node.operator === "in") env.noteTest(node.left, node.right);
        break;
      case "AssignmentExpression":
        if (node.operator === "=") env.noteWrite(node.left);
        else env.noteFallback(node, node.left as Expression, node.right);
        break;
      case "UnaryExpression":
        if (node.operator === "delete") env.noteWrite(node.argument);
        else if (node.operator === "!") env.noteCondition(node.argument);
        break;
      case "ConditionalExpression":
        env.noteChoice(node.test, node.consequent);
        env.noteCondition(node.test);
        break;
      case "MethodProperty":
        env.noteParameters(node.params, keyName(node.key));
        break;
      case "ExpressionStatement":
      case "ReturnStatement":
        statements.push(node);
        break;
      case "IfStatement":
        env.noteCondition(node.test);
        break;
    }
    return 0;
  };

  const visit = (node: Record<string, unknown>, depth: number): number => {
    const { type } = node;
    if (type === "Identifier") {
      if (isFree(node)) free.add(String(node.value));
      if (node.typeAnnotation) skipped.push(node.typeAnnotation as Node);
      return 0;
    }
    if (type === "StringLiteral") return 0;
    if (NO_CODE.has(type)) {
      skipped.push(node as unknown as Node);
      return 0;
    }
    if (depth > MAX_DEPTH) throw new RangeError("The syntax tree is too deep.");
    let found = type === undefined ? 0 : note(node as unknown as Expression);
    for (const key in node) {
      const child = node[key];
      if (typeof child !== "object" || child === null || key === "span") continue;
      if (!Array.isArray(child)) found |= visit(child as Record<string, unknown>, depth + 1);
      else for (const item of child) if (typeof item === "object" && item) found |= visit(item, depth + 1);
    }
    if (found !== 0 && ("params" in node || "body" in node)) marks.set(node as unknown as Node, found);
    return found;
  };

  const all = visit({ items: source.items }, 0);
  return { all, statements, marks, inlineImports, free, skipped, env, implied };
}
