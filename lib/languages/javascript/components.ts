// Which of a module's exports are components: React's, and classes under `@Component`, as Angular's are.
import type { CallExpression, Class, Expression, Node } from "@swc/core";
import { baseOf, dirOf } from "../../base/files/paths.ts";
import { HTTP_METHODS } from "../../model/routing-names.ts";
import type { Surface } from "./exports.ts";
import { JSX } from "./marks.ts";
import type { Scan } from "./scan.ts";
import { dottedName, rootName, unwrap } from "./syntax.ts";

const WRAPPER = /(?:^|\.)(?:memo|forwardRef|lazy|dynamic|observer|styled|motion|component\$)$|^motion\.create$/;
const HIGHER_ORDER = /^(?:with[A-Z]|connect$|Object\.assign$)|\.with[A-Z]/;
const MAX_ALIAS_HOPS = 8;

/** What a file goes by: its name less the extension, or for an index file, its folder's. */
export function fileTitle(path: string): string {
  const stem = baseOf(path).replace(/\.[^.]*$/, "");
  return stem === "index" && dirOf(path) !== "" ? baseOf(dirOf(path)) : stem;
}

/** A name for a component that has none: that of its file, in PascalCase. */
function nameFromPath(path: string): string {
  const base = fileTitle(path);
  const words = base.split(/[^\p{L}\p{M}\p{N}]+/u);
  return words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join("") || base;
}

function isComponentName(name: string): boolean {
  return (
    /^[\p{Lu}\p{Lo}]/u.test(name) &&
    !/^[A-Z0-9]+(?:_[A-Z0-9]+)+$/.test(name) &&
    !(HTTP_METHODS as readonly string[]).includes(name)
  );
}

/** The components among the exports, as `[name, line]`. `usesReact` is whether the file imports it. */
export function componentsOf(path: string, surface: Surface, scan: Scan, usesReact: boolean): [string, number][] {
  const isView = /x$/.test(path) || usesReact;
  const draws = (node: Node): boolean => ((scan.marks.get(node) ?? 0) & JSX) !== 0;

  const isWrapped = (call: CallExpression, hops: number): boolean => {
    const callee = dottedName(call.callee) ?? rootName(call.callee) ?? "";
    const first = call.arguments[0] && unwrap(call.arguments[0].expression);
    if (WRAPPER.test(callee) || rootName(call.callee) === "styled") return isView || /styled|dynamic/.test(callee);
    if (!first) return false;
    if (isComponent(first, false, hops + 1)) return !/(?:^|\.)(?:map|createContext)$/.test(callee);
    return isView && HIGHER_ORDER.test(callee) && first.type === "Identifier" && /^[A-Z][a-z]/.test(first.value);
  };

  /** `named` says that the name alone is good evidence, as it is for a PascalCase function that returns null. */
  const isComponent = (value: Node | undefined, named: boolean, hops: number): boolean => {
    if (!value || hops > MAX_ALIAS_HOPS) return false;
    if (value.type.includes("Function")) return draws(value) || named;
    if (value.type.startsWith("Class")) {
      const { superClass, decorators = [] } = value as unknown as Class;
      if (decorators.some(({ expression }) => rootName(expression) === "Component")) return true;
      return (
        Boolean(superClass) && (draws(value) || (isView && /Component$/.test(dottedName(superClass as Node) ?? "")))
      );
    }
    const node = value as Expression;
    switch (node.type) {
      case "Identifier":
        if (!surface.locals.has(node.value)) return named && /^[A-Z][a-z]/.test(node.value);
        return isComponentName(node.value) && isComponent(surface.valueNamed(node.value), isView, hops + 1);
      case "CallExpression":
        return isWrapped(node, hops);
      case "TaggedTemplateExpression":
        return rootName(node.tag) === "styled";
      case "MemberExpression":
        return named && /^[A-Z]\w*\.[A-Z][a-z]\w*$/.test(dottedName(node) ?? "");
      default:
        return false;
    }
  };

  /** `export default memo(Card)` is `Card`. */
  const innerName = (value: Node | undefined): string | undefined => {
    const node = value as Expression | undefined;
    if (node?.type === "CallExpression") return innerName(node.arguments[0] && unwrap(node.arguments[0].expression));
    return node?.type === "FunctionExpression"
      ? node.identifier?.value
      : node?.type === "Identifier"
        ? node.value
        : undefined;
  };

  const found = new Map<string, number>();
  for (const { name: own, as, line, node } of surface.exported) {
    const isDefault = as === "default";
    const name = isDefault
      ? own === "default"
        ? (innerName(node) ?? nameFromPath(path))
        : own
      : own.includes(".")
        ? own
        : as;
    if (!(isComponentName(name) || (isDefault && !/^use[A-Z]|^handler$/.test(name)))) continue;
    const named = isView && /^[A-Z].*[a-z]/.test(own === "default" ? "" : name);
    if (!found.has(name) && isComponent(node, named, 0)) found.set(name, line);
  }
  return [...found];
}
