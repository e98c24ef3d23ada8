// A module's top level: its imports and its exports, as ESM or as CommonJS.

import { bounded } from "../../../analysis/extract/terms.ts";
import type { Term } from "../../../model/symbols.ts";
import { dottedName } from "../syntax.ts";
import { visitClass } from "./classes.ts";
import { prismaImport } from "./prisma.ts";
import type { Place, Reader } from "./reader.ts";
import { nameTerm, termOf } from "./terms.ts";
import { bindingOf, initialiserOf, inner, isFunction, loadedBy, nameOf, spreadOf, type Tree } from "./tree.ts";
import { typeName } from "./types.ts";
import { declareFunction, declareVariables, defineMethodsIn, defineValue } from "./variables.ts";
import { visit } from "./walk.ts";

function addImport(reader: Reader, local: Tree, term: Term): void {
  const name = String(local.value);
  reader.imports.push({ name, line: reader.lineAt(local.span.start), term });
  reader.local(local).named = name;
  reader.isModule = true;
}

function addExport(reader: Reader, name: string, at: Tree, term: Term): void {
  reader.exports.push({ name, line: reader.lineAt(at.span.start), term });
  reader.isModule = true;
}

/** What `require("m")` or `require("m").a` names. */
function required(node: Tree): Term | undefined {
  const specifier = node.callee?.type === "Identifier" ? loadedBy(node) : undefined;
  if (specifier !== undefined) return ["import", specifier];
  const [holder, name] = [node.object && required(node.object), nameOf(node.property)];
  return holder && name !== undefined ? ["get", holder, name] : undefined;
}

/** Reads `const a = require("m")` or `const { a, b: c } = require("m")` as imports, if it is one. */
export function importRequired(reader: Reader, id: Tree, init: Tree | undefined): boolean {
  const module = init && required(inner(init));
  if (!module) return false;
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

function exportValue(reader: Reader, name: string, key: Tree, whole: Tree, value: Tree, place: Place): void {
  const node = inner(value);
  const passedOn = required(node);
  if (node.type === "Identifier") exportName(reader, name, node);
  else if (passedOn) addExport(reader, name, key, passedOn);
  else {
    const own = (name === "default" && nameOf(node.identifier)) || name;
    const head = own === name ? `${name} =` : "";
    const index = defineValue(reader, { name: own, kind: "constant", key, whole, head, value }, place);
    addExport(reader, name, key, ["symbol", index]);
  }
}

function exportObject(reader: Reader, object: Tree, place: Place): void {
  defineMethodsIn(reader, object, place, ["object", []]);
  for (const property of object.properties ?? []) {
    const [key, method] = [property.key ?? property, reader.known.get(property)];
    const name = property.type === "SpreadElement" ? undefined : nameOf(key);
    const value = initialiserOf(property) ?? property;
    if (property.type === "SpreadElement") passOn(reader, spreadOf(property));
    else if (name === undefined || property.function) visit(reader, property, place);
    else if (method) addExport(reader, name, key, method());
    else exportValue(reader, name, key, { ...key, span: { ...key.span, end: value.span.end } }, value, place);
  }
}

/** Passes on the members of a value as the module's own names. */
function passOn(reader: Reader, value: Tree): void {
  reader.isModule = true;
  reader.afterwards.push(() => reader.reexports.push(bounded(termOf(reader, value))));
}

/** Reads `module.exports = …`, `exports.a = …`, `A.prototype.b = …` or `A.b = …`, if the statement is one. */
function assignAtTop(reader: Reader, node: Tree, place: Place): boolean {
  const { left, right } = node;
  if (node.operator !== "=" || !left?.property || !right) return false;
  const [path = "", name, value] = [dottedName(left), nameOf(left.property), inner(right)];
  if (name === undefined) return false;
  if (value.type === "AssignmentExpression" && /^(?:module\.)?exports\b/.test(path)) {
    // In `module.exports = exports = a`, only the last value matters. `exports.a = exports.b = c` exports two names.
    const before = reader.exports.length;
    const isRead = assignAtTop(reader, { ...node, right: value.right }, place);
    const [, other] = /^(?:module\.)?exports\.([^.]+)$/.exec((value.left && dottedName(value.left)) ?? "") ?? [];
    const made = reader.exports[before];
    if (other && made) addExport(reader, other, value, made.term);
    else if (other && value.right?.type === "Identifier") exportName(reader, other, value.right);
    return isRead;
  }
  if (path === "module.exports") {
    if (value.type === "ObjectExpression") exportObject(reader, value, place);
    else {
      exportValue(reader, "default", left, node, right, place);
      passOn(reader, value);
    }
  } else if (/^(?:module\.)?exports\.[^.]+$/.test(path)) {
    if (name !== "__esModule" && value.type !== "UnaryExpression") exportValue(reader, name, left, node, right, place);
  } else {
    const isInstance = nameOf(left.object?.property) === "prototype";
    const holder = isInstance ? left.object?.object : left.object;
    const owner = holder?.type === "Identifier" ? reader.values.get(bindingOf(holder))?.named : undefined;
    if (typeof owner !== "object" || !(isFunction(value) || value.type === "Identifier")) return false;
    const self: Term = isInstance ? ["instance", owner] : owner;
    const named = { name, kind: "field", key: left.property, whole: node, head: `${path} =`, value, self } as const;
    reader.describe(defineValue(reader, named, place), isInstance ? { owner } : { owner, static: true });
  }
  return true;
}

function readImport(reader: Reader, { source, specifiers = [] }: Tree): void {
  const module: Term = ["import", String(source?.value)];
  reader.isModule = true;
  for (const { type, local, imported } of specifiers) {
    const name = type === "ImportDefaultSpecifier" ? "default" : String((imported ?? local)?.value);
    if (local)
      addImport(
        reader,
        local,
        type === "ImportNamespaceSpecifier" ? module : prismaImport(String(source?.value), name, ["get", module, name]),
      );
  }
}

function readExportList(reader: Reader, { source, specifiers = [] }: Tree): void {
  const module: Term = ["import", String(source?.value)];
  reader.isModule = true;
  for (const specifier of specifiers) {
    const { orig, exported } = specifier;
    const name = String((exported ?? orig ?? specifier.name)?.value);
    const term: Term = specifier.name ? module : ["get", module, nameOf(orig) ?? "default"];
    if (source) addExport(reader, name, specifier, term);
    else if (orig) exportName(reader, name, orig);
  }
}

/** Reads `export const a`, and the like. A namespace's exports are only its members. */
function readExported(reader: Reader, declaration: Tree, place: Place): void {
  const { definitions } = reader;
  const first = definitions.length;
  visitStatements(reader, [declaration], place);
  for (const [offset, { name, line, parent }] of definitions.slice(first).entries()) {
    if (parent === undefined) reader.exports.push({ name, line, term: ["symbol", first + offset] });
  }
  reader.isModule = true;
}

/** Reads the statements of a file or a namespace. */
export function visitStatements(reader: Reader, items: readonly Tree[], place: Place): void {
  for (const item of items) {
    const { type, expression, decl, declaration, moduleRef } = item;
    if (type === "ImportDeclaration") readImport(reader, item);
    else if (type === "ExportNamedDeclaration") readExportList(reader, item);
    else if (type === "ExportAllDeclaration") reader.reexports.push(["import", String(item.source?.value)]);
    else if (type === "VariableDeclaration") declareVariables(reader, item, place, true);
    else if (declaration) readExported(reader, declaration, place);
    else if (decl) {
      const as = decl.identifier || decl.id ? undefined : { name: "default", key: decl };
      const index = isFunction(decl) ? declareFunction(reader, decl, place) : visitClass(reader, decl, place, as);
      addExport(reader, "default", item, ["symbol", index]);
    } else if (expression && (type === "ExportDefaultExpression" || type === "TsExportAssignment")) {
      exportValue(reader, "default", item, item, expression, place);
      if (type === "TsExportAssignment") passOn(reader, expression);
    } else if (item.id && moduleRef) {
      const specifier = moduleRef.expression?.value;
      addImport(reader, item.id, specifier ? ["import", String(specifier)] : termOf(reader, moduleRef));
    } else if (expression?.type !== "AssignmentExpression" || !assignAtTop(reader, expression, place)) {
      visit(reader, item, place);
    }
  }
}
