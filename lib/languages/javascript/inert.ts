// The code that evaluation can do without: calls that never give a URL, a router or a model, and modules that only declare.
import type { Expression, ModuleItem } from "@swc/core";
import { type Import, namePair } from "../../model/facts.ts";
import type { Surface } from "./exports.ts";
import { rootName, type Script, unwrap } from "./syntax.ts";

const INERT_PACKAGE =
  /^(?:zod|joi|yup|valibot|@sinclair\/typebox|class-validator|class-transformer|@nestjs\/swagger|react)(?:\/|$)/;
const INERT_GLOBALS = ["console", "Date", "Math", "JSON", "Error", "Intl", "Symbol", "z"];

const DECLARATION = /^(?:Export(?:Named|All)|Function|Ts(?:Interface|TypeAlias))Declaration$/;

/** The names of loggers, validators and React in a file with these imports. */
export function inertNames(imports: readonly Import[]): Set<string> {
  const imported = imports.flatMap(([specifier, , names]) => (INERT_PACKAGE.test(specifier) ? names : []));
  return new Set([...INERT_GLOBALS, ...imported.map((name) => namePair(name)[1])]);
}

/** Whether an expression is made of names, functions and inert calls, so that evaluating it changes nothing. */
function isData(written: Expression, inert: ReadonlySet<string>): boolean {
  const node = unwrap(written);
  if (node.type === "CallExpression" || node.type === "NewExpression") return inert.has(rootName(node) ?? "");
  if (node.type === "ArrayExpression") return node.elements.every((each) => !each || isData(each.expression, inert));
  if (node.type !== "ObjectExpression") return node.type === "Identifier" || isConstant(node);
  return node.properties.every((each) =>
    each.type === "SpreadElement"
      ? isData(each.arguments, inert)
      : each.type !== "KeyValueProperty" || isData(each.value, inert),
  );
}

function isConstant({ type }: Expression): boolean {
  return /Function|^(?!Template)\w+Literal$/.test(type);
}

/** Whether loading a module does nothing but bind names. A framework may look at the data in a file that uses it. */
export function onlyDeclares({ items }: Script, { imports, locals }: Surface, allowsData: boolean): boolean {
  const inert = inertNames(imports.filter(([specifier]) => specifier !== "react"));
  const declares = (item: ModuleItem): boolean => {
    if (item.type === "ExportDeclaration") return declares(item.declaration);
    if (item.type === "ExportDefaultExpression")
      return item.expression.type === "Identifier" && locals.has(item.expression.value);
    if (item.type === "ImportDeclaration") return item.specifiers.length > 0;
    if (item.type === "ExportDefaultDeclaration") return item.decl.type !== "ClassExpression";
    if (item.type !== "VariableDeclaration") return DECLARATION.test(item.type);
    return item.declarations.every(
      ({ init }) => !init || (allowsData ? isData(init, inert) : isConstant(unwrap(init))),
    );
  };
  return items.every(declares);
}
