// The one pass over a whole syntax tree: it finds inline imports and environment reads, and marks what functions hold.
import type { CallExpression, Expression, NewExpression, Node, Span } from "@swc/core";
import { type Import, namePair } from "../../model/facts.ts";
import { isServerObject } from "./default-server.ts";
import { type EnvReads, envReadsOf } from "./env.ts";
import type { Surface } from "./exports.ts";
import { isFree } from "./loading/free-names.ts";
import { callMarker, HANDLING, JSX, markMethod, PAGES, ROUTING, SETUP } from "./marks.ts";
import { isPageElement, isPageObject } from "./page-tables.ts";
import {
  type AnyNode,
  boundNames,
  dottedName,
  inlineSpecifier,
  isPlainElement,
  lastName,
  literalText,
  rootName,
  type Script,
  unwrap,
} from "./syntax.ts";

// Every runtime's stack holds this much of our own recursion, so all give the same verdict on a deep file.
const MAX_DEPTH = 1000;

/** The depth of the declarator in `export const a = b`. */
const TOP_DEPTH = 3;

/** What the pass found. */
export interface Scan {
  /** The marks of functions and classes, which include those of everything inside them. */
  marks: ReadonlyMap<Node, number>;
  /** The marks of the whole file. */
  all: number;
  /** It imports a framework that is evaluated. */
  usesFramework: boolean;
  /** It holds routers, so even a component in it may add routes. */
  hasRouters: boolean;
  /** Where the plain statements are. */
  statements: { span: Span }[];
  inlineImports: Import[];
  /** The names that the code uses and does not declare. */
  free: Set<string>;
  /** The parts that hold no code, such as types, and were not walked. */
  skipped: Node[];
  env: EnvReads;
  /** Whether the body of a function starts with a string, as a directive does. */
  hasPrologues: boolean;
  /** The frameworks that calls show the use of, with no import. */
  implied: Set<string>;
}

/** The field that a chain of calls starts from: `this.trpc.procedure` for `this.trpc.procedure.input(x).query`. */
function fieldBehind(callee: Expression): string {
  if (callee.type !== "MemberExpression") return "";
  const { object } = callee;
  return object.type === "CallExpression" ? fieldBehind(object.callee as Expression) : (dottedName(object) ?? "");
}

/** The names that a file imports from frameworks that build routers or models. */
function frameworkNames({ frameworks }: Script, imports: readonly Import[]): Set<string> {
  const building = frameworks.declaring(imports.filter(([specifier]) => frameworks.builds(specifier)));
  return new Set(building.flatMap(([, , names]) => names.map((name) => namePair(name)[1])));
}

/**
 * Walks the tree. Past the depth limit it throws a RangeError, as a stack overflow would. In a file that is never
 * evaluated, such as a test, it does not ask what each call could set up.
 */
export function scan(source: Script, surface: Surface, isEvaluated: boolean): Scan {
  const { imports } = surface;
  const marks = new Map<Node, number>();
  const statements: Scan["statements"] = [];
  const inlineImports: Import[] = [];
  const free = new Set<string>();
  const skipped: Node[] = [];
  const implied = new Set<string>();
  /** The nodes that bear on environment variables, outer ones first, and the calls among them. */
  const [forEnv, calls]: [AnyNode[], CallExpression[]] = [[], []];
  let hasPrologues = false;
  const fromFramework = frameworkNames(source, imports);
  const made = new Set<string>();
  const markCall = callMarker(source, fromFramework, made);

  /** Notes the framework that a call shows the use of, if there is one. */
  const noteImplied = (method: string, callee?: Expression): boolean => {
    const owners = source.frameworks.calls.get(method);
    const start = owners && (callee ? (rootName(callee) ?? fieldBehind(callee)) : "Bun");
    const owner = owners?.find(({ root }) => root.test(start ?? ""));
    if (owner) implied.add(owner.id);
    return owner !== undefined;
  };

  const noteCall = (node: CallExpression | NewExpression): number => {
    const callee = unwrap(node.callee as Expression);
    const method = lastName(callee) ?? "";
    if (node.type === "CallExpression") {
      const specifier = inlineSpecifier(node);
      if (specifier !== undefined) inlineImports.push([specifier, source.lineOf(node), ["*"], "inline"]);
      forEnv.push(node);
      calls.push(node);
      if (!isEvaluated) return markMethod(node, callee, method);
      if (noteImplied(method, callee)) return ROUTING;
    }
    return markCall(node, callee, method);
  };

  const visitAll = (nodes: readonly unknown[], depth: number): number => {
    let found = 0;
    for (let at = 0; at < nodes.length; at++) found |= visit(nodes[at] as AnyNode, depth);
    return found;
  };

  /** Visits whatever a node holds. `own` are the marks that it has by itself. */
  const visitFields = (node: object, depth: number, own: number): number => {
    let found = own & ROUTING ? own | SETUP : own;
    for (const key in node) {
      const child: unknown = node[key as keyof typeof node];
      if (typeof child === "object" && child !== null && key !== "span")
        found |= Array.isArray(child) ? visitAll(child, depth) : visit(child as AnyNode, depth);
    }
    if (found !== 0 && ("params" in node || "body" in node)) marks.set(node as unknown as Node, found);
    return found & JSX && "params" in node ? found & ~SETUP : found;
  };

  // The commonest nodes name their children, which is several times faster than going through their fields.
  const visit = (node: AnyNode | null | undefined, depth: number): number => {
    if (!node) return 0;
    if (depth > MAX_DEPTH) throw new RangeError("The syntax tree is too deep.");
    const next = depth + 1;
    switch (node.type) {
      case "Identifier":
        if (isFree(node)) free.add(node.value);
        if ("typeAnnotation" in node && node.typeAnnotation) skipped.push(node.typeAnnotation as Node);
        return 0;
      case "StringLiteral":
      case "NumericLiteral":
      case "BooleanLiteral":
      case "NullLiteral":
      case "JSXText":
        return 0;
      case "ImportDeclaration":
      case "TsInterfaceDeclaration":
      case "TsTypeAliasDeclaration":
      case "TsTypeAnnotation":
      case "TsTypeParameterDeclaration":
      case "TsTypeParameterInstantiation":
        skipped.push(node);
        return 0;
      case "MemberExpression":
        forEnv.push(node);
        return visit(node.object, next) | (node.property.type === "Computed" ? visit(node.property, next) : 0);
      case "CallExpression":
      case "NewExpression": {
        const own = noteCall(node);
        let found = (own & ROUTING ? own | SETUP : own) | visit(node.callee, next);
        for (const { expression } of node.arguments ?? []) found |= visit(expression, next + 1);
        return found | visit(node.typeArguments, next);
      }
      case "KeyValueProperty":
        return (node.key.type === "Computed" ? visit(node.key, next) : 0) | visit(node.value, next);
      case "ObjectExpression":
        forEnv.push(node);
        return (isPageObject(node) ? PAGES : 0) | visitAll(node.properties, next);
      case "TemplateLiteral":
        // The template of a type has the same name.
        return visitAll(node.expressions ?? Reflect.get(node, "types"), next);
      case "JSXElement": {
        const { name, attributes, typeArguments } = node.opening;
        const own = isPageElement(node, fromFramework) ? JSX | PAGES | ROUTING : JSX;
        // swc takes the name of a plain element for a variable.
        if (name.type !== "Identifier" || !isPlainElement(name.value)) visit(name, next);
        return own | visitAll(attributes, next + 1) | visit(typeArguments, next) | visitAll(node.children, next);
      }
      case "JSXAttribute":
        return visit(node.value, next);
      case "JSXExpressionContainer":
        return visit(node.expression, next);
      case "JSXFragment":
        return JSX | visitAll(node.children, next);
      case "ExpressionStatement":
        statements.push(node);
        hasPrologues ||= depth > 1 && literalText(node.expression) !== undefined;
        return visit(node.expression, next);
      case "ReturnStatement":
        statements.push(node);
        return visit(node.argument, next);
      case "VariableDeclaration":
        return visitAll(node.declarations, next);
      case "VariableDeclarator": {
        forEnv.push(node);
        const required = node.init && inlineSpecifier(node.init);
        if (required && source.frameworks.frameworkOf(required))
          for (const { value } of boundNames(node.id)) fromFramework.add(value);
        else if (
          depth <= TOP_DEPTH &&
          node.init &&
          node.id.type === "Identifier" &&
          fromFramework.has(rootName(node.init) ?? "")
        )
          made.add(node.id.value);
        return visit(node.id, next) | visit(node.init, next);
      }
      case "BinaryExpression":
      case "AssignmentExpression":
        forEnv.push(node);
        return visit(node.left, next) | visit(node.right, next);
      case "ConditionalExpression":
      case "IfStatement":
        forEnv.push(node);
        return visit(node.test, next) | visit(node.consequent, next) | visit(node.alternate, next);
      case "FunctionDeclaration":
      case "ArrowFunctionExpression":
      case "MethodProperty":
      case "UnaryExpression":
        forEnv.push(node);
        return visitFields(node, next, 0);
      case "ClassDeclaration":
      case "ClassExpression":
        return visitFields(
          node,
          next,
          node.superClass && fromFramework.has(rootName(node.superClass) ?? "") ? ROUTING : 0,
        );
      case "ExportDefaultExpression":
        return visitFields(node, next, isServerObject(node.expression) && noteImplied("serve") ? ROUTING : 0);
      default:
        return visitFields(node, next, 0);
    }
  };

  const all = visitAll(source.items, 1);
  const env = envReadsOf(source, surface, forEnv, calls);
  const usesFramework = source.frameworks
    .declaring(imports.concat(inlineImports))
    .some(([specifier]) => source.frameworks.frameworkOf(specifier));
  const hasRouters = usesFramework || implied.size > 0 || (all & (HANDLING | PAGES)) !== 0;
  return {
    all,
    usesFramework,
    hasRouters,
    statements,
    marks,
    inlineImports,
    free,
    skipped,
    env,
    implied,
    hasPrologues,
  };
}
