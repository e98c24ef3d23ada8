import { FOREIGN, type Reference, type Term, type UrlLiteral, type Use } from "../../../model/symbols.ts";
import { type Defined, definitionOf, fieldOf, lastNameOf, parametersOf } from "../nodes.ts";
import type { PyNode } from "../syntax.ts";
import type { Outline } from "./outline.ts";
import { argumentsIn } from "./parameters.ts";
import { fixtureAlias, fixtureParameters, fixturesNamedBy, runsUnasked } from "./pytest.ts";
import { lookUp, once, type Scope } from "./scope.ts";
import { isComprehension, scopeInside, termOf } from "./terms.ts";
import { isTypeExpression, quotedType } from "./types.ts";
import { requestsOf, urlsAssignedBy, urlsInTest } from "./urls.ts";

/** What the second pass finds. */
export interface Uses {
  outline: Outline;
  references: Reference[];
  urls: UrlLiteral[];
}

const NO_USES = /^(?:(?:future_)?import(?:_from)?|global|nonlocal)_statement$/;

function note({ references }: Uses, scope: Scope, node: PyNode, term: Term, use: Use): void {
  const place = { line: scope.source.lineOf(node), ...(scope.definition !== undefined && { in: scope.definition }) };
  if (typeof term !== "number") references.push({ term, use, ...place });
}

/** `scope` is the one around the function, with the function as its definition. */
function noteFixtures(uses: Uses, scope: Scope, defined: Defined): void {
  const { source, definition: index } = scope;
  const { path, imports } = uses.outline;
  for (const { name, node } of fixtureParameters(source, path, defined)) {
    const own = scope.kind === "class" ? scope.names.get(name)?.[0]?.term() : undefined;
    note(uses, scope, node, own ?? name, "reference");
  }
  const alias = fixtureAlias(source, defined);
  if (alias && alias !== defined.name)
    imports.push({ name: alias, line: source.lineOf(defined.definition), term: defined.name });
  // It then counts as the file's own code, on which all those tests depend.
  if (index !== undefined && runsUnasked(source, path, defined))
    note(uses, { ...scope, definition: undefined }, defined.definition, ["symbol", index], "reference");
}

function visitDefinition(uses: Uses, outer: Scope, statement: PyNode): void {
  const defined = definitionOf(outer.source, statement);
  if (!defined) return;
  const { definition, decorators } = defined;
  const inner = uses.outline.scopes.get(definition) ?? outer;
  // The head is evaluated outside, but belongs to the definition.
  const scope: Scope = { ...outer, definition: inner.definition };
  // A route's own path is no request.
  for (const each of decorators) visit({ ...uses, urls: [] }, scope, each, "call");
  for (const { annotation, fallback } of parametersOf(scope.source, definition)) {
    visit(uses, scope, annotation, "type");
    visit(uses, scope, fallback);
  }
  noteFixtures(uses, scope, defined);
  visit(uses, scope, fieldOf(definition, "superclasses"));
  visit(uses, scope, fieldOf(definition, "return_type"), "type");
  visit(uses, inner, fieldOf(definition, "body"));
}

function visitCall(uses: Uses, scope: Scope, node: PyNode): void {
  const { source } = scope;
  const [callee, list] = node.children;
  uses.urls.push(...requestsOf(source, node));
  for (const fixture of fixturesNamedBy(source, node)) note(uses, scope, node, fixture, "reference");
  const count = uses.references.length;
  visit(uses, scope, callee, "call");
  const last = uses.references.slice(count).at(-1);
  const isCallee = last?.use === "call" && !last.arguments && lastNameOf(source, callee);
  if (isCallee) last.arguments = argumentsIn(source, node);
  visit(uses, scope, list);
}

/** The call around a string may have noted it already, with its method. */
function noteTestUrl({ urls, outline }: Uses, { source }: Scope, string: PyNode): void {
  const last = urls.at(-1);
  const found = urlsInTest(source, outline.path, string);
  urls.push(...found.filter(({ line, url }) => line !== last?.line || url !== last.url));
}

/** A name that is assigned is no use, but an attribute that is assigned is one. */
function visitTarget(uses: Uses, scope: Scope, node: PyNode | undefined): void {
  if (node?.type === "attribute" || node?.type === "subscript") visit(uses, scope, node);
  else for (const child of node?.children ?? []) visitTarget(uses, scope, child);
}

function visitAssignment(uses: Uses, outer: Scope, node: PyNode): void {
  const definition = uses.outline.assigned.get(node);
  const scope = definition === undefined ? outer : { ...outer, definition };
  const value = fieldOf(node, "right");
  uses.urls.push(...urlsAssignedBy(scope.source, uses.outline.path, node));
  visitTarget(uses, scope, node.children[0]);
  visit(uses, scope, fieldOf(node, "type"), "type");
  visit(
    uses,
    scope,
    value,
    node.type === "assignment" && !(value && isTypeExpression(scope, value)) ? "reference" : "type",
  );
}

function visitSubscript(uses: Uses, scope: Scope, { children: [head, ...given] }: PyNode, use: Use): void {
  const name = lastNameOf(scope.source, head);
  visit(uses, scope, head, use === "call" && !/^[A-Z].*[a-z]/.test(name) ? "reference" : use);
  for (const [index, each] of given.entries()) {
    const isType = use === "type" && name !== "Literal" && (name !== "Annotated" || index === 0);
    visit(uses, scope, each, isType ? "type" : "reference");
  }
}

/** Notes the uses under a node. `use` is how the node itself is used. */
export function visit(uses: Uses, scope: Scope, node: PyNode | undefined, use: Use = "reference"): void {
  if (!node || NO_USES.test(node.type)) return;
  const [first, second] = node.children;
  switch (node.type) {
    case "decorated_definition":
    case "function_definition":
    case "class_definition":
      visitDefinition(uses, scope, node);
      return;
    case "string":
      noteTestUrl(uses, scope, node);
      if (use !== "type") break;
      visit(uses, ...quotedType(scope, node), use);
      return;
    case "identifier": {
      const { term, names } = lookUp(scope, scope.source.textOf(node), node.from);
      if (names) note(uses, scope, node, term, use);
      return;
    }
    case "attribute": {
      const count = uses.references.length;
      visit(uses, scope, first);
      const last = uses.references.at(-1);
      if (last && uses.references.length > count && lastNameOf(scope.source, first)) last.qualifier = true;
      const object = once(() => termOf(scope, first))();
      const isForeign = object === FOREIGN || (Array.isArray(object) && object[0] === "list");
      if (!isForeign) note(uses, scope, second ?? node, ["get", object, scope.source.textOf(second)], use);
      return;
    }
    case "dotted_name":
      visit(uses, scope, first);
      return;
    case "call":
      visitCall(uses, scope, node);
      return;
    case "subscript":
      visitSubscript(uses, scope, node, use);
      return;
    case "assignment":
    case "type_alias_statement":
      visitAssignment(uses, scope, node);
      return;
    case "keyword_argument":
    case "keyword_pattern":
    case "default_parameter":
      visit(uses, scope, second);
      return;
  }
  const inner = node.type === "lambda" || isComprehension(node) ? scopeInside(scope, node) : scope;
  for (const child of node.children) visit(uses, inner, child, use === "type" ? use : "reference");
}
