// Declares what assignments and imports bind: locals, a module's variables, and fields.

import { signatureOf } from "../../../analysis/extract/symbols.ts";
import { namePair } from "../../../model/facts.ts";
import { type DefinitionKind, type Term, UNKNOWN } from "../../../model/symbols.ts";
import { importsOf } from "../imports.ts";
import { argumentAt, assignmentOf, lastNameOf } from "../nodes.ts";
import type { PyNode } from "../syntax.ts";
import { bindDefinition, define, type Outline } from "./outline.ts";
import { assign, once, type Scope } from "./scope.ts";
import { termOf, unpack } from "./terms.ts";
import { isTypeExpression, valueOfType } from "./types.ts";

/** Binds the locals of a loop, a `with` or the like. */
export function declareLocals(scope: Scope, target: PyNode, block: PyNode, from: number, value: () => Term): void {
  unpack(target, once(value), (node, term) => {
    const name = scope.source.textOf(node);
    if (node.type === "identifier" && !scope.lifted?.has(name)) assign(scope, name, { from, block, term });
  });
}

/** Binds the names of an import statement. */
export function declareImport(outline: Outline, scope: Scope, node: PyNode, block: PyNode): void {
  for (const [specifier, line, names] of importsOf(scope.source, node)) {
    const bind = (name: string, term: Term): void => {
      if (scope.kind === "module") outline.imports.push({ name, line, term });
      assign(scope, name, { from: node.to, block, names: true, term: () => (scope.kind === "module" ? name : term) });
    };
    const [top = ""] = specifier.split(".");
    if (names.length === 0) bind(top, ["import", top]);
    for (const name of names) {
      const [imported, local] = namePair(name);
      if (name !== "*")
        bind(local, imported === "*" ? ["import", specifier] : ["get", ["import", specifier], imported]);
      else {
        outline.opens.push(["import", specifier]);
        scope.names.set("*", []);
      }
    }
  }
}

function isAlias(scope: Scope, node: PyNode): boolean {
  const { annotation, value } = assignmentOf(node);
  if (annotation) return lastNameOf(scope.source, annotation) === "TypeAlias";
  const isUnion = value?.type === "binary_operator" && /^[A-Z]\w*[a-z].*\|/s.test(scope.source.textOf(value));
  return isUnion || (value !== undefined && isTypeExpression(scope, value));
}

/** Declares an assignment's targets. Those of a module or a class, and attributes of `self`, are definitions. */
export function declareAssignment(outline: Outline, scope: Scope, node: PyNode, block: PyNode): void {
  const { source } = scope;
  const { targets, annotation, value } = assignmentOf(node);
  const alias = scope.kind === "module" && isAlias(scope, node);
  const isTyped = alias || (annotation && !/^(?:Final|ClassVar)$/.test(lastNameOf(source, annotation)));
  const declared = (): Term => valueOfType(scope, alias ? value : annotation);

  const defineOnce = (name: string, kind: DefinitionKind, parent: number | undefined, term: () => Term): number => {
    const signature = signatureOf(annotation ? `${name}: ${source.textOf(annotation)}` : name);
    const key = `${parent} ${name}`;
    const known = outline.values.get(key) ?? {
      index: define(outline, scope, node, { name, kind, signature, ...(parent !== undefined && { parent }) }),
      given: [],
    };
    outline.values.set(key, known);
    if (isTyped) known.declared ??= declared;
    if (value) known.given.push(term);
    return known.index;
  };

  const bind = (target: PyNode, term: () => Term): void => {
    const name = lastNameOf(source, target);
    if (target.type === "attribute" && source.textOf(target.children[0]) === scope.self)
      defineOnce(name, "field", scope.owner, term);
    if (target.type !== "identifier" || scope.lifted?.has(name)) return;
    if (value?.type === "call" && lastNameOf(source, value.children[0]) === "TypeVar")
      scope.generics.set(name, argumentAt(source, value, "bound"));
    if (scope.kind === "function") {
      if (annotation) assign(scope, name, { from: node.to, block, declared: true, term: declared });
      assign(scope, name, { from: node.to, block, term: value ? term : () => UNKNOWN });
      return;
    }
    const variable = alias ? "type" : name === name.toUpperCase() ? "constant" : "variable";
    const index = defineOnce(name, scope.kind === "class" ? "field" : variable, scope.definition, term);
    if (!outline.assigned.has(node)) outline.assigned.set(node, index);
    if (value || scope.kind === "module") bindDefinition(scope, name, index, node.to, block);
  };
  for (const target of targets)
    unpack(
      target,
      once(() => termOf(scope, value)),
      bind,
    );
}
