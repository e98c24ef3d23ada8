// What the statements at a module's top declare, import and export, as ESM or as CommonJS. The map and the index both
// take it from here.
import type { SymbolKind, TypeKind } from "../../model/project-map.ts";
import { boundNames, dottedName } from "./syntax.ts";
import { bodyOf, initialiserOf, inner, nameOf, spreadOf, type Tree } from "./tree.ts";

/** A name that a statement declares. */
export interface Declaration {
  name: string;
  kind: TypeKind | SymbolKind | "module";
  /** Where it is named. */
  at: Tree;
  /** All that it spans. */
  whole: Tree;
  /** The function, the class, or the value given, as it is written. */
  value: Tree | undefined;
}

/** A declaration of a function or a type, or one of a statement's variables or patterns, with its keyword. */
export interface Declaring {
  kind: "declaration";
  node: Tree;
  keyword?: string;
  names: Declaration[];
  /** `*` exports each under its own name. */
  exportedAs?: "*" | "default" | undefined;
}

/** An exported value, which may be a plain name. */
export interface ExportedValue {
  kind: "value";
  name: string;
  /** What it declares, unless it is a plain name or another module. */
  declared: Declaration & { value: Tree };
  /** It is the module itself, as in `module.exports = value`, so its members are exported too. */
  isModule?: true;
  /** The literal that it is a property of, and that property. */
  within?: [object: Tree, property: Tree];
}

/** One thing that a statement does. */
export type Clause =
  | { kind: "import"; at: Tree; specifier: string; names: [imported: string, local: Tree][]; isRequire?: true }
  | Declaring
  | ExportedValue
  /** A name of another module that is exported; `*` is that whole module. */
  | { kind: "forward"; name: string; at: Tree; specifier: string; imported: string }
  /** Every name of another module, or every member of a value. */
  | { kind: "star"; at: Tree; specifier: string }
  | { kind: "spread"; at: Tree; value: Tree }
  /** A variable that is given an exported value on the way, as in `app = module.exports = value`. */
  | { kind: "alias"; local: Tree; value: Tree }
  | { kind: "code"; node: Tree };

const DECLARES: Readonly<Record<string, Declaration["kind"]>> = {
  FunctionDeclaration: "function",
  FunctionExpression: "function",
  ArrowFunctionExpression: "function",
  MethodProperty: "function",
  ClassDeclaration: "class",
  ClassExpression: "class",
  TsInterfaceDeclaration: "interface",
  TsTypeAliasDeclaration: "type",
  TsEnumDeclaration: "enum",
  TsModuleDeclaration: "module",
  TsNamespaceDeclaration: "module",
};

const EXPORT_TARGET = /^(?:module\.exports|exports(?=\.))(?:\.([^.]+))?$/;

/** What a declaration declares: for a statement of variables, each one in turn. */
export function declarationsOf(node: Tree, exportedAs?: Declaring["exportedAs"]): Declaring[] {
  const { kind: keyword = "using", declarations = node.decls } = node;
  if (declarations)
    return declarations.map((declarator) => {
      const { id, init } = declarator;
      const value = (id?.type === "Identifier" && init) || undefined;
      const kind = (value && DECLARES[inner(value).type]) ?? (keyword === "const" ? "constant" : "variable");
      const whole = declarations.length === 1 ? node : declarator;
      const names = (boundNames(id as never) as Tree[]).map((at) => ({
        name: String(at.value),
        kind,
        at,
        whole,
        value,
      }));
      return { kind: "declaration", node: declarator, keyword, names, exportedAs };
    });
  const [kind = "function", at = node] = [DECLARES[node.type], node.identifier ?? node.id ?? undefined];
  const value = kind === "function" || kind === "class" ? node : undefined;
  const name = at === node ? "default" : String(at.value);
  return [{ kind: "declaration", node, names: [{ name, kind, at, whole: node, value }], exportedAs }];
}

/** An export of a value. A default that is a named function or class goes by that name. */
function exportedValue(name: string, at: Tree, value: Tree, whole = at): ExportedValue {
  const { type, identifier } = inner(value);
  const own = (name === "default" && nameOf(identifier)) || name;
  return { kind: "value", name, declared: { name: own, kind: DECLARES[type] ?? "constant", at, whole, value } };
}

function importOf(item: Tree): Clause {
  const names = (item.specifiers ?? []).map(({ type, imported, local = item }): [string, Tree] => [
    type === "ImportSpecifier"
      ? String((imported ?? local).value)
      : type === "ImportDefaultSpecifier"
        ? "default"
        : "*",
    local,
  ]);
  return { kind: "import", at: item, specifier: String(item.source?.value), names };
}

function listedExport(at: Tree, source: Tree | undefined): Clause {
  const { orig, exported } = at;
  const name = String((exported ?? orig ?? at.name)?.value);
  if (!source) return exportedValue(name, at, orig ?? at);
  return {
    kind: "forward",
    name,
    at,
    specifier: String(source.value),
    imported: at.name ? "*" : (nameOf(orig) ?? "default"),
  };
}

function exportedProperty(object: Tree, property: Tree): Clause {
  if (property.type === "SpreadElement")
    return { kind: "spread", at: { ...property, span: property.spread ?? object.span }, value: spreadOf(property) };
  const [at, value] = [property.key ?? property, initialiserOf(property) ?? property];
  const name = nameOf(at);
  if (name === undefined || property.type === "SetterProperty") return { kind: "code", node: property };
  const whole = { ...at, span: { ...at.span, end: (value.span ?? at.span).end } };
  return { ...exportedValue(name, at, value, whole), within: [object, property] };
}

/** What `module.exports = …` and `exports.a = …` export. In a chain of assignments, each target gets the last value. */
function assignedExports(first: Tree): Clause[] | undefined {
  const chain = [first];
  for (const { right } of chain) if (right && inner(right).operator === "=") chain.push(inner(right));
  const targets = chain.map(({ left }) => left && EXPORT_TARGET.exec(dottedName(left) ?? ""));
  const value = chain.at(-1)?.right;
  if (!value || !targets.some(Boolean)) return undefined;
  const { type, properties = [] } = inner(value);
  // A compiler's output starts with `exports.a = void 0`.
  if (type === "UnaryExpression") return [];
  return chain.flatMap((whole, step): Clause[] => {
    const [target, at = whole] = [targets[step], whole.left];
    if (!target) return at.type === "Identifier" && at.value !== "exports" ? [{ kind: "alias", local: at, value }] : [];
    const [, name] = target;
    if (name !== undefined) return name === "__esModule" ? [] : [exportedValue(name, at, value, whole)];
    if (type === "ObjectExpression") return properties.map((property) => exportedProperty(inner(value), property));
    return [{ ...exportedValue("default", at, value, whole), isModule: true }];
  });
}

/** What a statement at the top of a module or a namespace does. */
export function clausesOf(item: Tree): Clause[] {
  switch (item.type) {
    case "ImportDeclaration":
      return [importOf(item)];
    case "ExportDeclaration":
      return declarationsOf(item.declaration ?? item, "*");
    case "ExportNamedDeclaration":
      return (item.specifiers ?? []).map((each) => listedExport(each, item.source));
    case "ExportAllDeclaration":
      return [{ kind: "star", at: item, specifier: String(item.source?.value) }];
    case "ExportDefaultDeclaration":
      return declarationsOf(item.decl ?? item, "default");
    case "ExportDefaultExpression":
      return [exportedValue("default", item, item.expression ?? item)];
    case "TsExportAssignment":
      return [{ ...exportedValue("default", item, item.expression ?? item), isModule: true }];
    case "TsImportEqualsDeclaration": {
      const specifier = item.moduleRef?.expression?.value;
      if (typeof specifier !== "string") return [{ kind: "code", node: item }];
      return [{ kind: "import", at: item, specifier, names: [["default", item.id ?? item]], isRequire: true }];
    }
    case "ExpressionStatement":
      return (item.expression?.operator === "=" && assignedExports(item.expression)) || [{ kind: "code", node: item }];
    default:
      return item.declarations || DECLARES[item.type] ? declarationsOf(item) : [{ kind: "code", node: item }];
  }
}

/** What the body of a namespace does. `namespace A.B {}` exports `B` from `A`. */
export function clausesIn(namespace: Tree): Clause[] {
  const body = namespace.body as Tree | undefined;
  return body?.type === "TsNamespaceDeclaration" ? declarationsOf(body, "*") : bodyOf(namespace).flatMap(clausesOf);
}
