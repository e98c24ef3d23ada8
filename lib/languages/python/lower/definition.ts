// Reduces Python classes, and the statements that define functions and classes.

import { compact } from "../../../model/facts.ts";
import type { ClassCode, Expr, MemberCode, Stmt } from "../../../model/program.ts";
import { DECORATE } from "../code.ts";
import {
  argumentsOf,
  assignmentOf,
  type Defined,
  decoratorName,
  definitionOf,
  fieldOf,
  statementsOf,
} from "../nodes.ts";
import type { PyNode } from "../syntax.ts";
import { lower, lowerArguments } from "./expression.ts";
import { lowerFunction } from "./function.ts";
import type { Lowering } from "./relevance.ts";

function lowerMethod(source: Lowering, defined: Defined): MemberCode[] {
  const { definition, name } = defined;
  const line = source.lineOf(definition);
  if (definition.type === "class_definition") return [{ name, line, value: ["class", lowerClass(source, defined)] }];
  const names = defined.decorators.map((each) => decoratorName(source, each));
  // A view's own `as_view` only wraps the framework's, which is the one that shows the view's class.
  if (name === "as_view" || names.includes("setter") || names.includes("deleter")) return [];
  const kind = names.some((each) => /property|declared_attr|^directive$/.test(each)) ? "getter" : "method";
  const value: Expr = ["fn", lowerFunction(source, defined)];
  return [{ name, line, value, kind, ...(names.includes("staticmethod") && { static: true }) }];
}

function lowerField(source: Lowering, node: PyNode): MemberCode[] {
  const { targets, annotation, value } = assignmentOf(node);
  const written = annotation && source.textOf(annotation).replace(/#.*/g, "").replace(/\s+/g, " ");
  return targets.map((target) => {
    const name = source.textOf(target);
    return {
      name,
      line: source.lineOf(node),
      ...compact({ type: written }),
      ...(value && { value: lower(source, value) }),
    };
  });
}

function lowerClass(source: Lowering, { definition, name, decorators }: Defined): ClassCode {
  // `Repository[User]` is `Repository`.
  const bases = argumentsOf(definition).map((base) => (base.type === "subscript" && base.children[0]) || base);
  return {
    name,
    line: source.lineOf(definition),
    bases: lowerArguments(source, bases),
    decorators: decorators.map((each) => lower(source, each)),
    members: statementsOf(fieldOf(definition, "body")).flatMap((node) => {
      const defined = definitionOf(source, node);
      if (defined) return lowerMethod(source, defined);
      return node.type === "assignment" ? lowerField(source, node) : [];
    }),
  };
}

/** Binds a function or class to its name, after its decorators have seen it. What they return is not used. */
export function lowerDefinition(source: Lowering, defined: Defined): Stmt[] {
  const { definition, name, decorators } = defined;
  const isClass = definition.type === "class_definition";
  const value: Expr = isClass ? ["class", lowerClass(source, defined)] : ["fn", lowerFunction(source, defined)];
  const hasDecoratedMember =
    isClass && fieldOf(definition, "body")?.children.some(({ type }) => type === "decorated_definition");
  if (decorators.length === 0 && !hasDecoratedMember) return [["let", name, value]];
  // Decorators are evaluated before the name is bound, which matters to `@items.get("/") def items()`.
  return [["let", name, ["call", ["id", DECORATE], [value, name], source.lineOf(definition)]]];
}
