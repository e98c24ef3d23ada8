// The definitions and the terms behind a module's imports and exports.

import { bounded } from "../../../analysis/extract/terms.ts";
import type { Term } from "../../../model/symbols.ts";
import type { Clause, Declaring, ExportedValue } from "../module.ts";
import { bindingOf, dottedName } from "../syntax.ts";
import { initialiserOf, inner, isFunction, loadedBy, nameOf, type Tree } from "../tree.ts";
import { prismaImport } from "./prisma.ts";
import type { Place, Reader } from "./reader.ts";
import { nameTerm, termOf } from "./terms.ts";
import { typeName } from "./types.ts";
import { declare, defineMethodsIn, defineValue } from "./variables.ts";
import { visit } from "./walk.ts";

function addImport(reader: Reader, local: Tree, term: Term): void {
  const name = String(local.value);
  reader.imports.push({ name, line: reader.lineAt(local.span.start), term });
  reader.local(local).named = name;
}

function addExport(reader: Reader, name: string, at: Tree, term: Term): void {
  reader.exports.push({ name, line: reader.lineAt(at.span.start), term });
}

/** What `require("m")` or `require("m").a` names. */
function required(node: Tree): Term | undefined {
  const specifier = node.callee?.type === "Identifier" ? loadedBy(node) : undefined;
  if (specifier !== undefined) return ["import", specifier];
  const [holder, name] = [node.object && required(node.object), nameOf(node.property)];
  return holder && name !== undefined ? ["get", holder, name] : undefined;
}

/** Reads `const a = require("m")` or `const { a, b: c } = require("m")` as imports, if it is one. */
function importRequired(reader: Reader, { id, init }: Tree): boolean {
  const module = init && required(inner(init));
  if (!id || !module) return false;
  if (id.type === "Identifier") addImport(reader, id, module);
  const pairs = id.properties?.map(
    (property) => [nameOf(property.key), initialiserOf(property) ?? property.key] as const,
  );
  if (!pairs?.every(([name, local]) => name && local?.type === "Identifier")) return id.type === "Identifier";
  for (const [name = "", local = id] of pairs) addImport(reader, local, ["get", module, name]);
  return true;
}

/** Exports a name of this file, as a value and as a type. */
function exportName(reader: Reader, name: string, identifier: Tree): void {
  reader.afterwards.push(() => {
    const terms = [typeName(reader, identifier)];
    if (reader.values.has(bindingOf(identifier))) terms.unshift(nameTerm(reader, identifier));
    for (const term of new Map(terms.map((each) => [String(each), each])).values())
      addExport(reader, name, identifier, term);
  });
}

/** The term of an exported value that is no plain name. It is defined once, however many names it has. */
function exportedTerm(reader: Reader, { name, declared, within }: ExportedValue, place: Place): Term {
  const [object, property] = within ?? [];
  if (object && !reader.exported.has(object)) {
    reader.exported.set(object, ["object", []]);
    defineMethodsIn(reader, object, place, ["object", []]);
  }
  const node = inner(declared.value);
  const known = reader.exported.get(node) ?? (property && reader.known.get(property)?.()) ?? required(node);
  if (known !== undefined) return known;
  const head = declared.name === name ? `${name} =` : "";
  const term: Term = ["symbol", defineValue(reader, { ...declared, head }, place)];
  reader.exported.set(node, term);
  return term;
}

function exportValue(reader: Reader, clause: ExportedValue, place: Place): void {
  const [{ name }, { at, value }] = [clause, clause.declared];
  if (inner(value).type === "Identifier") exportName(reader, name, inner(value));
  else addExport(reader, name, at, exportedTerm(reader, clause, place));
  if (clause.isModule) passOn(reader, inner(value));
}

/** Passes on the members of a value as the module's own names. */
function passOn(reader: Reader, value: Tree): void {
  reader.afterwards.push(() => reader.reexports.push(bounded(termOf(reader, value))));
}

/** Reads `A.prototype.b = …` or `A.b = …` as a member of `A`, if the expression is one. */
function assignMember(reader: Reader, node: Tree, place: Place): boolean {
  const { left, right } = node;
  const name = nameOf(left?.property);
  if (node.operator !== "=" || !left?.property || !right || name === undefined) return false;
  const value = inner(right);
  const isInstance = nameOf(left.object?.property) === "prototype";
  const holder = isInstance ? left.object?.object : left.object;
  const owner = holder?.type === "Identifier" ? reader.values.get(bindingOf(holder))?.named : undefined;
  if (typeof owner !== "object" || !(isFunction(value) || value.type === "Identifier")) return false;
  const self: Term = isInstance ? ["instance", owner] : owner;
  const head = `${dottedName(left) ?? ""} =`;
  const named = { name, kind: "field", at: left.property, whole: node, head, value, self } as const;
  reader.describe(defineValue(reader, named, place), isInstance ? { owner } : { owner, static: true });
  return true;
}

function readDeclaration(reader: Reader, clause: Declaring, place: Place): void {
  const isImport = importRequired(reader, clause.node);
  // What a namespace exports are only its members.
  const exportedAs = place.in === undefined ? clause.exportedAs : undefined;
  for (const declared of clause.names) {
    const [name, { at }] = [exportedAs === "default" ? exportedAs : declared.name, declared];
    const index = isImport ? undefined : declare(reader, clause, declared, place);
    if (exportedAs && index === undefined) exportName(reader, name, at);
    else if (exportedAs && index !== undefined) addExport(reader, name, at, ["symbol", index]);
  }
}

function readCode(reader: Reader, node: Tree, place: Place): void {
  const { id, moduleRef, expression } = node;
  if (id && moduleRef) addImport(reader, id, termOf(reader, moduleRef));
  else if (!expression || !assignMember(reader, expression, place)) visit(reader, node, place);
}

function importedTerm(specifier: string, name: string): Term {
  return name === "*" ? ["import", specifier] : ["get", ["import", specifier], name];
}

function readClause(reader: Reader, clause: Clause, place: Place): void {
  if (clause.kind === "import") {
    const { specifier, names, isRequire } = clause;
    for (const [name, local] of names) {
      const term = importedTerm(specifier, isRequire ? "*" : name);
      addImport(reader, local, isRequire || name === "*" ? term : prismaImport(specifier, name, term));
    }
  } else if (clause.kind === "declaration") readDeclaration(reader, clause, place);
  else if (clause.kind === "value") exportValue(reader, clause, place);
  else if (clause.kind === "forward")
    addExport(reader, clause.name, clause.at, importedTerm(clause.specifier, clause.imported));
  else if (clause.kind === "star") reader.reexports.push(["import", clause.specifier]);
  else if (clause.kind === "spread") passOn(reader, clause.value);
  else if (clause.kind === "alias") reader.local(clause.local).assigned.push(() => termOf(reader, clause.value));
  else if (clause.kind === "code") readCode(reader, clause.node, place);
}

/** Reads what the statements of a file or a namespace do. */
export function readClauses(reader: Reader, clauses: readonly Clause[], place: Place): void {
  for (const clause of clauses) readClause(reader, clause, place);
}
