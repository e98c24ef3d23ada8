// What the statements at a module's top declare, import and export, as ESM or as CommonJS. The map and the index both
// take it from here.
import type { SymbolKind, TypeKind } from "../../model/project-map.ts";
import { boundNames, dottedName } from "./syntax.ts";
import { bodyOf, initialiserOf, inner, nameOf, spreadOf, type Tree } from "./tree.ts";

/** A name that a statement declares. A namespace's exported members follow it, as `Name.Member`. */
export interface Declaration {
  name: string;
  kind: TypeKind | SymbolKind | "namespace";
  /** Where it is named. */
  at: Tree;
  /** The function, the class, or the value given. */
  node: Tree | undefined;
}

/** An exported value, which may be a plain name. `whole` spans its key and itself. */
export interface ExportedValue {
  kind: "value";
  name: string;
  at: Tree;
  whole: Tree;
  value: Tree;
  /** It is the module itself, as in `module.exports = value`, so its members are exported too. */
  isModule?: true;
  /** The literal that it is a property of, and that property. */
  within?: [object: Tree, property: Tree];
}

/** One thing that a statement does. */
export type Clause =
  | { kind: "import"; at: Tree; specifier: string; names: [imported: string, local: Tree][]; isRequire?: true }
  | { kind: "declaration"; node: Tree; isExported: boolean }
  /** `export default` of a function, a class or an interface. */
  | { kind: "default"; at: Tree; node: Tree }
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
  TsModuleDeclaration: "namespace",
  TsNamespaceDeclaration: "namespace",
};

const EXPORT_TARGET = /^(?:module\.exports|exports(?=\.))(?:\.([^.]+))?$/;

/** What kind of thing a declaration or a value is, unless it is plain data. */
export function kindOf(node: Tree | undefined): Declaration["kind"] | undefined {
  return node && DECLARES[node.type];
}

/** The names that a declaration makes. */
export function declarationsOf(node: Tree, prefix = "", isAmbient = node.declare): Declaration[] {
  const found: Declaration[] = [];
  for (const { id, init } of node.declarations ?? []) {
    const value = init && id?.type === "Identifier" ? inner(init) : undefined;
    const kind = kindOf(value) ?? (node.kind === "const" ? "constant" : "variable");
    for (const at of boundNames(id as never) as Tree[]) found.push({ name: prefix + at.value, kind, at, node: value });
  }
  const [kind, at] = [kindOf(node), node.identifier ?? node.id];
  if (!kind || at?.type !== "Identifier") return found;
  const name = prefix + at.value;
  found.push({ name, kind, at, node: kind === "function" || kind === "class" ? node : undefined });
  if (kind !== "namespace") return found;
  const body = node.body as Tree | undefined;
  for (const item of body?.type === "TsNamespaceDeclaration" ? [body] : bodyOf(node)) {
    const member = item.declaration ?? (isAmbient || item === body ? item : undefined);
    if (member) found.push(...declarationsOf(member, `${name}.`, isAmbient || member.declare));
  }
  return found;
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
  if (!source) return { kind: "value", name, at, whole: at, value: orig ?? at };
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
  return { kind: "value", name, at, whole, value, within: [object, property] };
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
    if (name !== undefined) return name === "__esModule" ? [] : [{ kind: "value", name, at, whole, value }];
    if (type === "ObjectExpression") return properties.map((property) => exportedProperty(inner(value), property));
    return [{ kind: "value", name: "default", at, whole, value, isModule: true }];
  });
}

/** What a statement at the top of a module or a namespace does. */
export function clausesOf(item: Tree): Clause[] {
  switch (item.type) {
    case "ImportDeclaration":
      return [importOf(item)];
    case "ExportDeclaration":
      return [{ kind: "declaration", node: item.declaration ?? item, isExported: true }];
    case "ExportNamedDeclaration":
      return (item.specifiers ?? []).map((each) => listedExport(each, item.source));
    case "ExportAllDeclaration":
      return [{ kind: "star", at: item, specifier: String(item.source?.value) }];
    case "ExportDefaultDeclaration":
      return [{ kind: "default", at: item, node: item.decl ?? item }];
    case "ExportDefaultExpression":
      return [{ kind: "value", name: "default", at: item, whole: item, value: item.expression ?? item }];
    case "TsExportAssignment":
      return [
        { kind: "value", name: "default", at: item, whole: item, value: item.expression ?? item, isModule: true },
      ];
    case "TsImportEqualsDeclaration": {
      const specifier = item.moduleRef?.expression?.value;
      if (typeof specifier !== "string") return [{ kind: "code", node: item }];
      return [{ kind: "import", at: item, specifier, names: [["default", item.id ?? item]], isRequire: true }];
    }
    case "ExpressionStatement":
      return (item.expression?.operator === "=" && assignedExports(item.expression)) || [{ kind: "code", node: item }];
    default:
      return [
        item.declarations || kindOf(item)
          ? { kind: "declaration", node: item, isExported: false }
          : { kind: "code", node: item },
      ];
  }
}
