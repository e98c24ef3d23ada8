// What a build tool's script says about resolving imports. Tools differ in where they keep it, but hardly in its names.
import type { CallExpression, Expression } from "@swc/core";
import { type Alias, type AutoImports, compact, type Import, type Outline } from "../../../model/facts.ts";
import { constantsOf, UNKNOWN_PIECE } from "../loading/constants.ts";
import { isBuildScript } from "../names.ts";
import { type AnyNode, dottedName, keyName, nodesOf, rootName, type Script } from "../syntax.ts";
import { namedAlias, regexAlias } from "./aliases.ts";
import { ConfigReader } from "./config-reader.ts";

const HINT =
  /alias|\blib:|module(?:s|NameMapper|Paths|Directories|-resolver)|extraNodeModules|defineNuxtConfig|unplugin-/i;
const ALIAS_TABLE = /^(?:(?:resolve|addWebpack|add)?Alias(?:es)?|extraNodeModules)$/i;
const ROOT_LIST = /^(?:modulePaths|moduleDirectories)$/;

function calleeName({ callee }: CallExpression): string | undefined {
  return callee.type === "MemberExpression" ? keyName(callee.property) : dottedName(callee);
}

/** The values that a file gives to names, in a property, a variable, an assignment or a call. */
function settingOf(node: AnyNode): [name: string | undefined, value: Expression | undefined] {
  if (node.type === "KeyValueProperty") return [keyName(node.key), node.value];
  if (node.type === "VariableDeclarator") return [dottedName(node.id), node.init];
  if (node.type === "AssignmentExpression") return [dottedName(node.left)?.split(".").at(-1), node.right];
  if (node.type !== "CallExpression") return [undefined, undefined];
  return [calleeName(node), node.arguments[0]?.expression];
}

/** `config.resolve.alias.set("@", a).set("~", b)` and `addAlias("@", a)`. */
function setsAlias(call: CallExpression): boolean {
  let head = call.callee as Expression;
  if (calleeName(call) === "addAlias") return true;
  if (head.type !== "MemberExpression" || keyName(head.property) !== "set") return false;
  head = head.object;
  return head.type === "CallExpression" ? setsAlias(head) : dottedName(head)?.endsWith(".alias") === true;
}

function aliasesIn(reader: ConfigReader, node: AnyNode): Alias[] {
  if (node.type === "CallExpression" && setsAlias(node)) {
    const [key, target] = node.arguments.map(({ expression }) => expression);
    return namedAlias(reader.constants.textOf(key), reader.paths(target));
  }
  if (node.type === "AssignmentExpression" && node.left.type === "MemberExpression") {
    if (dottedName(node.left.object)?.endsWith(".alias"))
      return namedAlias(keyName(node.left.property) ?? UNKNOWN_PIECE, reader.paths(node.right));
  }
  const [name = "", value] = settingOf(node);
  if (ALIAS_TABLE.test(name)) return reader.aliases(value);
  // SvelteKit's `kit.files.lib`.
  if (name === "files" && reader.fields(value).has("lib"))
    return namedAlias("$lib", reader.paths(reader.fields(value).get("lib")));
  if (name !== "moduleNameMapper") return [];
  return [...reader.fields(value)].flatMap(([key, target]) => regexAlias(key, reader.paths(target), "whole"));
}

/** Whether it gives a table of aliases that code computes, by a call or under a key that is not known. */
function computesAliases({ constants }: ConfigReader, node: AnyNode): boolean {
  if (
    node.type === "AssignmentExpression" &&
    node.left.type === "MemberExpression" &&
    node.left.property.type === "Computed"
  )
    return (
      /\balias(?:es)?$/.test(dottedName(node.left.object) ?? "") &&
      constants.textOf(node.left.property.expression).includes(UNKNOWN_PIECE)
    );
  const table =
    node.type === "KeyValueProperty" && keyName(node.key) === "alias" ? constants.bound(node.value) : undefined;
  return table?.type === "CallExpression" && /^(?:map|flatMap|reduce|fromEntries)$/.test(calleeName(table) ?? "");
}

/** A file that is named for aliases exports their table. */
function exportedAliases(reader: ConfigReader, { items }: Script): Alias[] {
  return items.flatMap((item) => {
    if (item.type === "ExportDefaultExpression") return reader.aliases(item.expression);
    const [name, value] = item.type === "ExpressionStatement" ? settingOf(item.expression) : [];
    return name === "exports" ? reader.aliases(value) : [];
  });
}

function rootsIn(reader: ConfigReader, node: AnyNode): string[] {
  if (node.type === "ArrayExpression") {
    const [plugin, options] = node.elements.map((item) => item?.expression);
    const isResolver = options && reader.constants.textOf(plugin).endsWith("module-resolver");
    return isResolver ? reader.paths(reader.fields(options).get("root")) : [];
  }
  if (node.type === "CallExpression" && dottedName(node.callee)?.match(/resolve\.modules\.(?:push|unshift)$/))
    return node.arguments.flatMap(({ expression }) => reader.paths(expression));
  const [name = "", value] = settingOf(node);
  if (name === "resolve") return reader.paths(reader.fields(value).get("modules"));
  return ROOT_LIST.test(name) ? reader.paths(value) : [];
}

/** The folders that Nuxt or an unplugin is told to import from. `plugins` gives the package of each imported name. */
function autoImportsIn(reader: ConfigReader, node: AnyNode, plugins: ReadonlyMap<string, string>): AutoImports[] {
  if (node.type !== "CallExpression") return [];
  const callee = rootName(node.callee) ?? "";
  const options = reader.fields(node.arguments[0]?.expression);
  const dirsOf = (key: string): string[] => reader.paths(reader.fields(options.get(key)).get("dirs"));
  if (callee === "defineNuxtConfig") {
    const [source] = reader.paths(options.get("srcDir"));
    const components = reader.components(options.get("components"), true);
    return [compact({ source, names: dirsOf("imports"), components, layers: reader.paths(options.get("extends")) })];
  }
  const plugin = plugins.get(callee) ?? "";
  if (plugin.startsWith("unplugin-auto-import")) return [{ names: reader.paths(options.get("dirs")) }];
  if (!/^unplugin-vue-components\/(?!resolvers)/.test(plugin)) return [];
  const namespaced = options.get("directoryAsNamespace");
  const byPath = namespaced?.type === "BooleanLiteral" && namespaced.value;
  const listed = reader.components(options.get("dirs"), byPath);
  return [{ components: options.has("dirs") ? listed : [["src/components", "", byPath]] }];
}

/** What a script says about resolving imports, if it configures a build tool, and what of that could not be read. */
export function scriptBuildConfig(source: Script, imports: readonly Import[]): Pick<Outline, "build" | "gaps"> {
  const { path, text } = source;
  const isScript = isBuildScript(path);
  const isTable = isScript && /(?:^|[/.-])alias(?:es)?(?:\.config)?\.\w+$/.test(path);
  if (!isTable && !(isScript ? HINT.test(text) : imports.some(([from]) => from === "module-alias"))) return {};
  const nodes = nodesOf(source.items);
  const reader = new ConfigReader(constantsOf(source.path, nodes, true));
  const plugins = new Map(
    source.items.flatMap((item) =>
      item.type === "ImportDeclaration"
        ? item.specifiers.map(({ local }) => [local.value, item.source.value] as const)
        : [],
    ),
  );
  const build = compact({
    aliases: [
      ...nodes.flatMap((node) => aliasesIn(reader, node)),
      ...(isTable ? exportedAliases(reader, source) : []),
    ].filter(([pattern]) => !pattern.includes(UNKNOWN_PIECE)),
    roots: nodes.flatMap((node) => rootsIn(reader, node)),
    autoImports: nodes.flatMap((node) => autoImportsIn(reader, node, plugins)),
  });
  const computed = nodes.some((node) => computesAliases(reader, node));
  const reason = "its aliases are computed, so imports through them may not be listed";
  return { build: Object.keys(build).length > 0 ? build : undefined, gaps: computed ? [[null, reason]] : [] };
}
