// The first pass over a Python file: its definitions, and the names of every scope.

import { signatureOf } from "../../../analysis/extract/symbols.ts";
import { itemOf } from "../../../analysis/extract/terms.ts";
import { type Definition, type DefinitionKind, FOREIGN, type Term, UNKNOWN } from "../../../model/symbols.ts";
import {
  argumentsOf,
  type Defined,
  decoratorName,
  definitionOf,
  fieldOf,
  lastNameOf,
  parametersOf,
  walk,
} from "../nodes.ts";
import type { PyNode } from "../syntax.ts";
import { bindDefinition, define, type Outline } from "./outline.ts";
import { describeParameters } from "./parameters.ts";
import { fixtureParameters } from "./pytest.ts";
import { assign, eitherOf, innerScope, once, type Scope } from "./scope.ts";
import { termOf } from "./terms.ts";
import { genericScope, valueOfType } from "./types.ts";
import { declareAssignment, declareImport, declareLocals } from "./variables.ts";

/** What a caller gets from such a generator is what it yields. */
const YIELDS_ONCE = /contextmanager$|^fixture$/;

function kindOf(scope: Scope, { definition, name }: Defined, decorators: readonly string[]): DefinitionKind {
  if (definition.type === "class_definition") {
    const bases = argumentsOf(definition).map((base) => scope.source.textOf(base));
    if (bases.some((base) => /\bProtocol\b/.test(base))) return "interface";
    return bases.some((base) => /(?:Enum|Flag|Choices)$/.test(base)) ? "enum" : "class";
  }
  if (scope.kind !== "class") return "function";
  if (decorators.some((each) => /property$|^(?:setter|deleter|declared_attr)$/.test(each))) return "field";
  return name === "__init__" ? "constructor" : "method";
}

/** The values of a function's own `return` or `yield`. */
function results(node: PyNode, type: string): (PyNode | undefined)[] {
  if (node.type === type) return [node.children[0]];
  const own = node.children.filter((child) => !/_definition$|^lambda$/.test(child.type));
  return own.flatMap((child) => results(child, type));
}

function returnedBy(scope: Scope, definition: PyNode, decorators: readonly string[]): Term {
  const all = (type: string): Term[] => results(definition, type).map((each) => (each ? termOf(scope, each) : FOREIGN));
  const annotation = fieldOf(definition, "return_type");
  const yielded = annotation ? [] : all("yield");
  const returned = annotation ? [valueOfType(scope, annotation)] : all("return_statement");
  const value: Term =
    yielded.length > 0 ? ["list", eitherOf(yielded)] : returned.length > 0 ? eitherOf(returned) : UNKNOWN;
  const unwraps = decorators.some((each) => YIELDS_ONCE.test(each)) && results(definition, "yield").length > 0;
  return unwraps ? itemOf(value) : value;
}

function declareParameters(outline: Outline, scope: Scope, defined: Defined, decorators: readonly string[]): void {
  const { source, outer = scope, owner } = scope;
  const block = defined.definition;
  const fixtures = fixtureParameters(source, outline.path, defined);
  for (const [index, { name, annotation }] of parametersOf(source, block).entries()) {
    const isReceiver = index === 0 && outer.kind === "class" && !decorators.includes("staticmethod");
    const isClass = decorators.includes("classmethod") || /^__(?:new|init_subclass)__$/.test(defined.name);
    if (isReceiver && !isClass) scope.self = name;
    const term = (): Term => {
      if (isReceiver && owner !== undefined) return isClass ? ["symbol", owner] : ["instance", ["symbol", owner]];
      // Annotations do not see the function's own names.
      const value = valueOfType({ ...outer, generics: new Map([...outer.generics, ...scope.generics]) }, annotation);
      if (name.startsWith("*")) return ["list", value];
      return annotation || !fixtures.some((each) => each.name === name) ? value : ["call", name];
    };
    assign(scope, name.replace(/^\*+/, ""), { from: 0, block, declared: annotation !== undefined, term });
  }
}

function describeClass(scope: Scope, inner: Scope, definition: PyNode): Partial<Definition> {
  const { source } = scope;
  const bases = argumentsOf(definition).filter(({ type }) => type !== "keyword_argument");
  const isMarker = ({ children }: PyNode): boolean => /^(?:Generic|Protocol)$/.test(lastNameOf(source, children[0]));
  const names = new Set(inner.generics.keys());
  for (const base of bases.some(isMarker) ? bases.filter(isMarker) : bases)
    walk(base, (node) => void (genericScope(scope, lastNameOf(source, node)) && names.add(source.textOf(node))));
  // These have no members that the project's could be mistaken for.
  const inherited = bases.filter(
    (base) => !isMarker(base) && !/^(?:object|ABC|Protocol)$/.test(lastNameOf(source, base)),
  );
  const around: Scope = { ...scope, generics: new Map([...scope.generics, ...inner.generics]) };
  const terms = inherited.map((base) => valueOfType(around, base));
  return { ...(terms.length > 0 && { bases: terms }), ...(names.size > 0 && { typeParameters: [...names] }) };
}

function declareDefinition(outline: Outline, scope: Scope, node: PyNode, defined: Defined, block: PyNode): void {
  const { source, definition: parent } = scope;
  const { definition, name } = defined;
  const body = fieldOf(definition, "body");
  const decorators = defined.decorators.map((each) => decoratorName(source, each));
  const isClass = definition.type === "class_definition";
  const head = source.textOf({ from: definition.from, to: body?.from ?? definition.to });
  const kind = kindOf(scope, defined, decorators);
  const index = define(outline, scope, definition, {
    name,
    kind,
    signature: signatureOf(head.replace(/\s#.*/g, "")),
    ...(node !== definition && { startLine: source.lineOf(node) }),
    ...(parent !== undefined && { parent }),
    ...(decorators.some((each) => /^(?:static|class)method$/.test(each)) && { static: true }),
    ...(kind === "field" && { accessor: true }),
    ...(decorators.includes("abstractmethod") && { abstract: true }),
    ...(!isClass && kind !== "field" && describeParameters(source, definition, decorators, scope.kind === "class")),
    ...(isClass && /\bdef __getattr(?:ibute)?__\(/.test(source.textOf(body)) && { open: true }),
  });
  bindDefinition(scope, name, index, node.to, block);
  // An assignment to a property or a method defines nothing new.
  if (scope.kind === "class") outline.values.set(`${parent} ${name}`, { index: -1, given: [] });
  const inner = isClass
    ? innerScope(scope, "class", { definition: index, owner: index, self: undefined })
    : innerScope(scope, "function", { definition: index });
  outline.scopes.set(definition, inner);
  for (const each of fieldOf(definition, "type_parameters")?.children ?? [])
    inner.generics.set(source.textOf(each.children[0] ?? each), each.children[1]);
  if (!isClass) declareParameters(outline, inner, defined, decorators);
  if (body) declareAll(outline, inner, body, body);
  outline.pending.push(() => {
    const value = isClass ? UNKNOWN : once(() => returnedBy(inner, definition, decorators))();
    const more = isClass ? describeClass(scope, inner, definition) : value === UNKNOWN ? {} : { value };
    Object.assign(outline.definitions[index] ?? {}, more);
  });
}

function declareBinding(outline: Outline, scope: Scope, node: PyNode, parent: PyNode, block: PyNode): void {
  const { source } = scope;
  const [first, second] = node.children;
  const local = (target: PyNode | undefined, value: () => Term, from = node.to): void =>
    target && declareLocals(scope, target, block, from, value);
  switch (node.type) {
    case "import_statement":
    case "import_from_statement":
      declareImport(outline, scope, node, block);
      return;
    case "assignment":
      if (parent.type !== "assignment") declareAssignment(outline, scope, node, block);
      return;
    case "for_statement":
      local(first, () => itemOf(termOf(scope, second)), second?.to);
      return;
    case "named_expression":
      local(first, () => termOf(scope, second));
      return;
    case "as_pattern":
      local(second, () => (parent.type === "with_item" ? termOf(scope, first) : valueOfType(scope, first)));
      return;
    case "dotted_name":
      // A bare name in a `case` captures a value.
      local(/^(?:case|keyword)_pattern$/.test(parent.type) && !second ? first : undefined, () => UNKNOWN);
      return;
    case "global_statement":
    case "nonlocal_statement":
      scope.lifted = new Set([...(scope.lifted ?? []), ...node.children.map(source.textOf)]);
      return;
    case "type_alias_statement": {
      const name = lastNameOf(source, first?.type === "subscript" ? first.children[0] : first);
      if (scope.kind !== "module" || first?.type === "attribute") return;
      const index = define(outline, scope, node, {
        name,
        kind: "type",
        signature: signatureOf(`type ${source.textOf(first)}`),
      });
      bindDefinition(scope, name, index, 0, block);
      outline.assigned.set(node, index);
      outline.values.set(`undefined ${name}`, { index, declared: () => valueOfType(scope, second), given: [] });
    }
  }
}

/** Declares everything under a node, in source order. */
export function declareAll(outline: Outline, scope: Scope, parent: PyNode, block: PyNode): void {
  for (const node of parent.children) {
    const defined = definitionOf(scope.source, node);
    if (defined) declareDefinition(outline, scope, node, defined, block);
    else if (node.children.length > 0) {
      declareBinding(outline, scope, node, parent, block);
      declareAll(outline, scope, node, node.type === "block" ? node : block);
    }
  }
}
