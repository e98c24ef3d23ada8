// A module's surface, as the map keeps it: its imports, its top-level names and its exports.
import type { Expression, Node } from "@swc/core";
import { type Export, type Import, type ImportedName, namePair, type Wiring } from "../../model/facts.ts";
import type { SymbolKind, TypeKind } from "../../model/project-map.ts";
import { type Clause, clausesIn, clausesOf, type Declaration, type ExportedValue } from "./module.ts";
import { inlineSpecifier, type Script } from "./syntax.ts";
import { inner, type Tree } from "./tree.ts";

/** The local name of a default export that has none of its own. */
export const DEFAULT_BINDING = "*default*";

/** A top-level declaration. One name can have two: a type and a value. */
export interface Declared {
  name: string;
  kind: TypeKind | SymbolKind;
  line: number;
  /** The function, the class, or the value given. */
  node: Node | undefined;
}

/** A module's surface. */
export interface Surface {
  /** The static imports, in order. */
  imports: Import[];
  locals: ReadonlyMap<string, Declared[]>;
  /** The function, the class or the value that a top-level name is given. */
  valueNamed(name: string): Node | undefined;
  /** The file's own declarations that it exports, each with the name that importers use. */
  exported: (Declared & { as: string })[];
  exports: Export[];
  stars: NonNullable<Wiring["stars"]>;
}

function importedName([imported, { value }]: [string, Tree]): ImportedName {
  return imported === value ? imported : [imported, String(value)];
}

class SurfaceReader {
  readonly imports: Import[] = [];
  readonly locals = new Map<string, Declared[]>();
  readonly exports: Export[] = [];
  readonly stars: Surface["stars"] = [];
  private readonly lineOf: Script["lineOf"];

  constructor({ lineOf }: Script) {
    this.lineOf = lineOf;
  }

  /** A namespace stands for its exported members, which are listed as `Name.Member`. */
  private addDeclaration(local: string, declaration: Declaration, exportedAs?: string, isAmbient?: boolean): void {
    const { name, kind, at, whole, value } = declaration;
    if (kind === "module") {
      const areAllSeen = isAmbient || whole.declare;
      for (const clause of clausesIn(whole))
        for (const member of clause.kind === "declaration" && (areAllSeen || clause.exportedAs) ? clause.names : [])
          this.addDeclaration(local, { ...member, name: `${name}.${member.name}` }, exportedAs, areAllSeen);
      return;
    }
    const [line, node] = [this.lineOf(at), value && inner(value)];
    const others = this.locals.get(local);
    // Overloads and merged interfaces count once, at their first line.
    const twin = others?.find((other) => other.kind === kind && other.name === name);
    if (twin) twin.node = node;
    else if (others) others.push({ name, kind, line, node });
    else this.locals.set(local, [{ name, kind, line, node }]);
    if (exportedAs !== undefined) this.exports.push([exportedAs, line, local]);
  }

  private exportValue({ name, declared, isModule }: ExportedValue): void {
    const [node, { at }] = [inner(declared.value), declared];
    const specifier = inlineSpecifier(node as unknown as Expression);
    if (node.type === "Identifier") this.exports.push([name, this.lineOf(at), String(node.value)]);
    else if (specifier === undefined) this.addDeclaration(`*${name}*`, declared, name);
    else if (isModule) this.stars.push([specifier, this.lineOf(at)]);
    else this.exports.push([name, this.lineOf(at), "default", specifier]);
  }

  read(clause: Clause): void {
    if (clause.kind === "import") {
      const { specifier, at, names } = clause;
      const [line, imported] = [this.lineOf(at), names.map(importedName)];
      this.imports.push(at.typeOnly ? [specifier, line, imported, "type"] : [specifier, line, imported]);
    } else if (clause.kind === "declaration") {
      for (const each of clause.names) {
        // `declare module "name"` describes code that is elsewhere.
        if (each.at.type === "StringLiteral") continue;
        const local = each.name === "default" ? DEFAULT_BINDING : each.name;
        this.addDeclaration(local, each, clause.exportedAs === "*" ? local : clause.exportedAs);
      }
    } else if (clause.kind === "value") this.exportValue(clause);
    else if (clause.kind === "forward")
      this.exports.push([clause.name, this.lineOf(clause.at), clause.imported, clause.specifier]);
    else if (clause.kind === "star" || clause.kind === "spread") {
      const specifier =
        clause.kind === "star" ? clause.specifier : inlineSpecifier(clause.value as unknown as Expression);
      if (specifier !== undefined) this.stars.push([specifier, this.lineOf(clause.at)]);
    }
  }
}

/** The name and the module that a local name is imported from, if it is. */
function originOf(imports: readonly Import[], local: string): [imported: string, specifier: string] | undefined {
  for (const [specifier, , names] of imports) {
    const name = names.find((each) => (typeof each === "string" ? each : each[1]) === local);
    if (name !== undefined) return [namePair(name)[0], specifier];
  }
  return undefined;
}

/** Reads a module's surface. An import that is exported again counts as a re-export. */
export function surfaceOf(source: Script): Surface {
  const reader = new SurfaceReader(source);
  for (const item of source.items) for (const clause of clausesOf(item as unknown as Tree)) reader.read(clause);
  const { imports, locals, stars } = reader;
  const valueNamed = (name: string): Node | undefined => locals.get(name)?.findLast(({ node }) => node)?.node;
  const surface: Surface = { imports, locals, valueNamed, exported: [], exports: [], stars };
  const seen = new Set<string>();
  for (const each of reader.exports) {
    const [as, line, local, specifier] = each;
    if (seen.has(as)) continue;
    seen.add(as);
    const own = specifier === undefined ? locals.get(local) : [];
    const origin = own ? undefined : originOf(imports, local);
    surface.exports.push(origin ? [as, line, ...origin] : each);
    for (const { name, kind, line, node } of own ?? []) surface.exported.push({ name, kind, line, node, as });
  }
  return surface;
}
