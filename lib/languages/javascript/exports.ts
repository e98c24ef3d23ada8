// What a module declares at its top level and what it exports, as ESM or as CommonJS.
import type { AssignmentExpression, Declaration, Expression, ModuleItem, Node, ObjectExpression } from "@swc/core";
import { type Export, type Import, namePair, type Wiring } from "../../model/facts.ts";
import type { SymbolKind, TypeKind } from "../../model/project-map.ts";
import { inlineSpecifier } from "./scan.ts";
import { boundNames, dottedName, keyName, type Script, unwrap } from "./syntax.ts";

/** The local name of a default export that has none of its own. */
export const DEFAULT_BINDING = "*default*";

/** A top-level declaration. One name can have two: a type and a value. */
export interface Declared {
  name: string;
  kind: TypeKind | SymbolKind;
  line: number;
  /** The function, the class, or the value given. */
  node?: Node | undefined;
}

/** A module's surface. */
export interface Surface {
  locals: ReadonlyMap<string, Declared[]>;
  /** The file's own declarations that it exports, each with the name that importers use. */
  exported: (Declared & { as: string })[];
  exports: Export[];
  stars: NonNullable<Wiring["stars"]>;
}

function kindOfValue(node: Node | undefined, otherwise: SymbolKind): Declared["kind"] {
  if (node?.type === "ClassExpression") return "class";
  return /Function|MethodProperty/.test(node?.type ?? "") ? "function" : otherwise;
}

function declarationsOf(source: Script, node: Declaration | ModuleItem): Declared[] {
  const named = (
    id: Parameters<Script["lineOf"]>[0] & { value: string },
    kind: Declared["kind"],
    value?: Node,
  ): Declared => ({
    name: id.value,
    kind,
    line: source.lineOf(id),
    node: value,
  });
  switch (node.type) {
    case "FunctionDeclaration":
      return [named(node.identifier, "function", node)];
    case "ClassDeclaration":
      return [named(node.identifier, "class", node)];
    case "TsInterfaceDeclaration":
      return [named(node.id, "interface")];
    case "TsTypeAliasDeclaration":
      return [named(node.id, "type")];
    case "TsEnumDeclaration":
      return [named(node.id, "enum")];
    case "VariableDeclaration":
      return node.declarations.flatMap(({ id, init }) => {
        const value = init && id.type === "Identifier" ? unwrap(init) : undefined;
        const kind = kindOfValue(value, node.kind === "const" ? "constant" : "variable");
        return boundNames(id).map((name) => named(name, kind, value));
      });
    default:
      return [];
  }
}

/** The exported members of a namespace, as `Name.Member`. */
function membersOf(source: Script, node: Declaration | ModuleItem): Declared[] {
  if (node.type !== "TsModuleDeclaration" || node.id.type !== "Identifier") return [];
  let prefix = node.id.value;
  let block = node.body;
  for (; block?.type === "TsNamespaceDeclaration"; block = block.body) prefix += `.${block.id.value}`;
  return (block?.body ?? []).flatMap((item) => {
    const inner = item.type === "ExportDeclaration" ? item.declaration : node.declare ? item : undefined;
    const members = inner ? [...declarationsOf(source, inner), ...membersOf(source, inner)] : [];
    return members.map((member) => ({ ...member, name: `${prefix}.${member.name}` }));
  });
}

class SurfaceReader {
  readonly locals = new Map<string, Declared[]>();
  readonly exports: Export[] = [];
  readonly stars: Surface["stars"] = [];
  private readonly source: Script;

  constructor(source: Script) {
    this.source = source;
  }

  private addLocal(local: string, declared: Declared): void {
    // Overloads and merged interfaces count once, at their first line.
    const others = this.locals.get(local) ?? [];
    const twin = others.find(({ kind, name }) => kind === declared.kind && name === declared.name);
    if (twin) twin.node = declared.node;
    else this.locals.set(local, [...others, declared]);
  }

  private exportValue(name: string, value: Expression | Node, line: number): void {
    const node = unwrap(value as Expression);
    const specifier = inlineSpecifier(node);
    if (node.type === "Identifier") this.exports.push([name, line, node.value]);
    else if (specifier !== undefined) this.exports.push([name, line, "default", specifier]);
    else {
      const own = (node.type === "FunctionExpression" || node.type === "ClassExpression") && node.identifier?.value;
      const local = name === "default" ? DEFAULT_BINDING : `*${name}*`;
      this.addLocal(local, {
        name: (name === "default" && own) || name,
        kind: kindOfValue(node, "constant"),
        line,
        node,
      });
      this.exports.push([name, line, local]);
    }
  }

  private exportObject({ properties }: ObjectExpression): void {
    for (const property of properties) {
      if (property.type === "SpreadElement") {
        const specifier = inlineSpecifier(property.arguments);
        if (specifier !== undefined) this.stars.push([specifier, this.source.lineOf({ span: property.spread })]);
        continue;
      }
      const key = property.type === "Identifier" ? property : property.key;
      const name = keyName(key);
      const value = property.type === "KeyValueProperty" ? property.value : property;
      if (name !== undefined) this.exportValue(name, value, this.source.lineOf(key));
    }
  }

  private readCommonJs(node: AssignmentExpression): void {
    const target = /^(?:module\.exports|exports(?=\.))(?:\.([^.]+))?$/.exec(dottedName(node.left) ?? "");
    let value = unwrap(node.right);
    if (value.type === "AssignmentExpression") this.readCommonJs(value);
    while (value.type === "AssignmentExpression") value = unwrap(value.right);
    const line = this.source.lineOf(node);
    const specifier = inlineSpecifier(value);
    if (!target || target[1] === "__esModule" || value.type === "UnaryExpression") return;
    if (target[1] !== undefined) this.exportValue(target[1], value, line);
    else if (specifier !== undefined) this.stars.push([specifier, line]);
    else if (value.type === "ObjectExpression") this.exportObject(value);
    else this.exportValue("default", value, line);
  }

  read(item: ModuleItem): void {
    const { source } = this;
    const inner = item.type === "ExportDeclaration" ? item.declaration : item;
    for (const declared of [...declarationsOf(source, inner), ...membersOf(source, inner)]) {
      const local = declared.name.split(".")[0] ?? "";
      this.addLocal(local, declared);
      if (inner !== item) this.exports.push([local, declared.line, local]);
    }
    if (item.type === "ExportAllDeclaration") this.stars.push([item.source.value, source.lineOf(item)]);
    else if (item.type === "ExportDefaultExpression" || item.type === "TsExportAssignment") {
      this.exportValue("default", item.expression, source.lineOf(item));
    } else if (item.type === "ExportDefaultDeclaration") {
      const { decl } = item;
      const id = decl.type === "TsInterfaceDeclaration" ? decl.id : decl.identifier;
      const kind = decl.type === "TsInterfaceDeclaration" ? "interface" : kindOfValue(decl, "function");
      const line = source.lineOf(id ?? item);
      this.addLocal(id?.value ?? DEFAULT_BINDING, { name: id?.value ?? "default", kind, line, node: decl });
      this.exports.push(["default", line, id?.value ?? DEFAULT_BINDING]);
    } else if (item.type === "ExportNamedDeclaration") {
      for (const specifier of item.specifiers) {
        const line = source.lineOf(specifier);
        let names: [name: string, local: string];
        if (specifier.type === "ExportSpecifier")
          names = [(specifier.exported ?? specifier.orig).value, specifier.orig.value];
        else if (specifier.type === "ExportNamespaceSpecifier") names = [specifier.name.value, "*"];
        else names = [specifier.exported.value, "default"];
        this.exports.push(item.source ? [names[0], line, names[1], item.source.value] : [names[0], line, names[1]]);
      }
    } else if (item.type === "ExpressionStatement" && item.expression.type === "AssignmentExpression") {
      this.readCommonJs(item.expression);
    }
  }
}

/** Reads a module's declarations and exports. An import that is exported again counts as a re-export. */
export function surfaceOf(source: Script, imports: readonly Import[]): Surface {
  const reader = new SurfaceReader(source);
  for (const item of source.items) reader.read(item);
  const { locals, stars } = reader;
  const origins = new Map<string, [imported: string, specifier: string]>();
  for (const [specifier, , names] of imports) {
    for (const [imported, local] of names.map(namePair)) origins.set(local, [imported, specifier]);
  }
  const exports = new Map<string, Export>();
  for (const each of reader.exports) {
    const [name, line, local, specifier] = each;
    const origin = specifier === undefined && !locals.has(local) ? origins.get(local) : undefined;
    if (!exports.has(name)) exports.set(name, origin ? [name, line, ...origin] : each);
  }
  const exported = [...exports.values()].flatMap(([as, , local, specifier]) =>
    specifier === undefined ? (locals.get(local) ?? []).map((declared) => ({ ...declared, as })) : [],
  );
  return { locals, exported, exports: [...exports.values()], stars };
}
