// Reads the lists, objects and paths of a build tool's script, through its constants and spreads.
import type { Expression, ObjectExpression } from "@swc/core";
import type { Alias, AutoImports } from "../../../model/facts.ts";
import { type Constants, projectPath, UNKNOWN_PIECE } from "../loading/constants.ts";
import { dottedName, keyName } from "../syntax.ts";
import { isStorable, namedAlias, regexAlias } from "./aliases.ts";

/** The objects that a condition chooses between, or that `Object.assign` merges. */
function partsOf(node: Expression): Expression[] {
  if (node.type === "ConditionalExpression") return [node.alternate, node.consequent];
  if (node.type === "BinaryExpression") return [node.right];
  const merges = node.type === "CallExpression" && dottedName(node.callee) === "Object.assign";
  return merges ? node.arguments.map(({ expression }) => expression) : [];
}

/** Reads the literals of one config. */
export class ConfigReader {
  readonly constants: Constants;

  constructor(constants: Constants) {
    this.constants = constants;
  }

  /** The items of a list, or the value alone. */
  items(node: Expression | undefined): Expression[] {
    const list = node && this.constants.bound(node);
    if (list?.type !== "ArrayExpression") return list ? [list] : [];
    return list.elements.flatMap((item) => {
      const value = item && this.constants.bound(item.expression);
      return value?.type === "ArrayExpression"
        ? value.elements.flatMap((each) => each?.expression ?? [])
        : (value ?? []);
    });
  }

  /** An object's properties, with those that it spreads. */
  fields(node: Expression | undefined): Map<string, Expression> {
    const fields = new Map<string, Expression>();
    const objects = new Set(node ? [this.constants.bound(node)] : []);
    for (const object of objects) {
      for (const part of partsOf(object)) objects.add(this.constants.bound(part));
      for (const property of (object as ObjectExpression).properties ?? []) {
        if (property.type === "SpreadElement") objects.add(this.constants.bound(property.arguments));
        else if (property.type === "Identifier") fields.set(property.value, property);
        else if (property.type === "KeyValueProperty")
          fields.set(keyName(property.key) ?? UNKNOWN_PIECE, property.value);
      }
    }
    return fields;
  }

  /** The paths in a value, as `BuildConfig` spells them. What is not known is left out. */
  paths(node: Expression | undefined): string[] {
    const texts = this.items(node).map(this.constants.textOf);
    return texts.flatMap((text) => {
      const path = projectPath(text);
      // Vite's `/src` starts at the app's folder.
      const relative = text.replace("<rootDir>", ".").replace(/^\//, "./");
      const target = path === undefined ? relative : `/${path}${text.endsWith("/") ? "/" : ""}`;
      return /[\uE000\uE001]/.test(target) || !isStorable(target) ? [] : [target];
    });
  }

  /** `{name: target}`, `[{find, replacement}]` or Rollup's `{entries}`. */
  aliases(node: Expression | undefined): Alias[] {
    return this.items(this.fields(node).get("entries") ?? node).flatMap((item) => {
      const fields = this.fields(item);
      const find = fields.get("find");
      if (!find) return [...fields].flatMap(([key, value]) => namedAlias(key, this.paths(value)));
      const [key, targets] = [this.constants.bound(find), this.paths(fields.get("replacement"))];
      if (key.type === "RegExpLiteral") return regexAlias(key.pattern, targets, "match");
      return namedAlias(this.constants.textOf(key), targets);
    });
  }

  /** Folders of components: `["dir", {path, prefix, pathPrefix}]`, alone or as `dirs`. */
  components(node: Expression | undefined, byPath: boolean): NonNullable<AutoImports["components"]> {
    return this.items(this.fields(node).get("dirs") ?? node).flatMap((item) => {
      const fields = this.fields(item);
      const prefix = fields.has("prefix") ? this.constants.textOf(fields.get("prefix")) : "";
      const pathPrefix = fields.get("pathPrefix");
      const named = pathPrefix?.type === "BooleanLiteral" ? pathPrefix.value : byPath;
      return this.paths(fields.get("path") ?? item).map((dir) => [dir, prefix, named] as [string, string, boolean]);
    });
  }
}
