// The modules that a file loads other than by a plain import: by type, glob, template, URL or a path that it builds.
import { posix } from "node:path";
import type { CallExpression, Expression, NewExpression } from "@swc/core";
import { dirOf } from "../../../base/files/paths.ts";
import type { Import } from "../../../model/facts.ts";
import { SPECIFIER } from "../specifiers.ts";
import { type AnyNode, dottedName, inlineSpecifier, literalText, nodesOf, type Script } from "../syntax.ts";
import { type Constants, constantsOf, projectPath, UNKNOWN_PIECE } from "./constants.ts";

/** Most files have none of these, and are spared the walk. */
const HINT =
  /\b(?:import\s*(?:\(|\.meta\.[^e])|require\b(?:\.|\s*\((?!["'][^"']*["']\)))|__dirname|createRequire|(?:Worker|fork|importScripts)\(|(?:jest|vi|mock)(?:\s*\.| as )|(?:define|requirejs|proxyquire|esmock|rewire)\s*\(|declare module)/;

/** Calls whose first argument is a specifier, though they do not give the module. */
const NAMES_MODULE =
  /^(?:require\.resolve(?:Weak)?|import\.meta\.resolve|mock\.module|(?:jest|vi)\.(?:do|dont|deep|set|unstable_)?(?:[uU]n)?[mM]ock(?:Module)?)$/;

/** Calls that give a test the whole module, as `require` would. */
const GIVES_MODULE =
  /^(?:(?:jest|vi)\.(?:(?:require|import)(?:Actual|Mock)|(?:create|gen)MockFromModule)|proxyquire|esmock|rewire)$/;

/** Calls whose first argument is the path of a script to run. */
const RUNS_FILE = /(?:^|\.)(?:(?:Shared)?Worker|fork|importScripts)$/;
const SCRIPT_NAME = /\.[cm]?[jt]sx?$/;

/** A path on disk as a relative specifier; any other text is itself. */
function specifierOf(file: string, text: string): string {
  const path = projectPath(text);
  return path === undefined ? text : `./${posix.relative(`/${dirOf(file)}`, `/${path}`)}`;
}

/** ``import(`./locales/${name}.json`)`` loads any file that fits. Without a folder to start from it could be anything. */
function loaded(specifier: string): string | undefined {
  const [head = "", ...rest] = specifier.split(new RegExp(`${UNKNOWN_PIECE}+`));
  if (rest.length === 0) return specifier;
  if (!/^[.@~$#\w][^:]*\//.test(head)) return undefined;
  const pattern = [head, ...rest].map((text) => text.replace(/\?.*/, "").replace(/[()[\]{}*!]/g, "\\$&")).join("*");
  const endings = /\.\w+$/.test(pattern) ? [""] : [".{ts,tsx,js,jsx,mjs,cjs,vue,json}", "/index.{ts,tsx,js,jsx,vue}"];
  return SPECIFIER.glob + endings.map((ending) => pattern + ending).join("\n");
}

/** A worker may be given code instead of a path, and a URL may have a query: neither is kept. */
function pathSpecifier(text: string): string | undefined {
  const path = text.replace(/[?#].*/s, "");
  return path.includes(UNKNOWN_PIECE) || /[=;"'\n]/.test(path) || !/[./]/.test(path)
    ? undefined
    : SPECIFIER.path + path;
}

function globSpecifier({ bound, textOf }: Constants, argument: Expression): string | undefined {
  const list = bound(argument);
  const items = list.type === "ArrayExpression" ? list.elements.map((item) => item?.expression) : [list];
  const patterns = items.map(textOf).join("\n");
  return patterns.includes(UNKNOWN_PIECE) ? undefined : SPECIFIER.glob + patterns;
}

function contextSpecifier(folder: string, [deep, filter]: Expression[]): string | undefined {
  const depth = deep?.type === "BooleanLiteral" && !deep.value ? "*" : "**";
  const pattern = filter?.type === "RegExpLiteral" ? filter.pattern : "";
  return folder.includes(UNKNOWN_PIECE) ? undefined : `${SPECIFIER.context}${folder}\n${depth}\n${pattern}`;
}

function calledWith(file: string, constants: Constants, node: CallExpression | NewExpression): string | undefined {
  const callee = node.callee.type === "Import" ? "import" : (dottedName(node.callee) ?? "");
  const [first, ...others] = node.arguments?.map(({ expression }) => expression) ?? [];
  if (!first) return undefined;
  const argument = (): string => specifierOf(file, constants.textOf(first));
  if (callee === "import" || callee === "require" || GIVES_MODULE.test(callee)) return loaded(argument());
  const maker = constants.bound(node.callee as Expression);
  if (maker.type === "CallExpression" && dottedName(maker.callee)?.endsWith("createRequire")) return loaded(argument());
  if (NAMES_MODULE.test(callee)) return argument().includes(UNKNOWN_PIECE) ? undefined : argument();
  if (/^import\.meta\.glob(?:Eager)?$/.test(callee)) return globSpecifier(constants, first);
  if (callee === "require.context") return contextSpecifier(argument(), others.map(constants.bound));
  if (RUNS_FILE.test(callee)) return pathSpecifier(argument());
  if (!/(?:^|\.)(?:URL|join|resolve)$/.test(callee)) return undefined;
  // A script that is named from the file's own place is loaded by whatever is given its path.
  const path = constants.textOf(node);
  if (projectPath(path) === undefined || (callee !== "URL" && !SCRIPT_NAME.test(path))) return undefined;
  if (!path.includes(UNKNOWN_PIECE)) return pathSpecifier(specifierOf(file, path));
  return callee === "URL" && SCRIPT_NAME.test(path) ? loaded(specifierOf(file, path)) : undefined;
}

/** The dependencies in AMD's `define("name", ["a", "b"], factory)` and `require(["a"], callback)`. */
function amdSpecifiers(callee: string, { arguments: args = [] }: CallExpression | NewExpression): string[] {
  if (!/^(?:define|require|requirejs)$/.test(callee)) return [];
  const list = args.slice(0, 2).find(({ expression }) => expression.type === "ArrayExpression")?.expression;
  const names = list?.type === "ArrayExpression" ? list.elements.map((item) => literalText(item?.expression)) : [];
  return names.flatMap((name) =>
    !name || /^(?:require|exports|module)$|[:\s]/.test(name) ? [] : SPECIFIER.amd + name,
  );
}

function importsIn(source: Script, constants: Constants, node: AnyNode): Import[] {
  if (node.type === "TsImportType") {
    let name = node.qualifier;
    while (name?.type === "TsQualifiedName") name = name.left;
    return [[node.argument.value, source.lineOf(node), [name?.value ?? "*"], "inline"]];
  }
  if (node.type === "TsModuleDeclaration" && node.id.type === "StringLiteral" && node.id.value.startsWith("."))
    return [[node.id.value, source.lineOf(node), [], "type"]];
  if (node.type !== "CallExpression" && node.type !== "NewExpression") return [];
  // The scan has found these.
  if (inlineSpecifier(node) !== undefined) return [];
  const callee = dottedName(node.callee) ?? "";
  const listed = amdSpecifiers(callee, node);
  if (listed.length > 0) return listed.map((specifier) => [specifier, source.lineOf(node), ["*"], "inline"]);
  const names = GIVES_MODULE.test(callee) ? ["*"] : [];
  const [first] = node.arguments ?? [];
  const choice = first && constants.bound(first.expression);
  // `import(dark ? "./night" : "./day")` loads either.
  const calls =
    choice?.type === "ConditionalExpression"
      ? [choice.consequent, choice.alternate].map((expression) => ({ ...node, arguments: [{ expression }] }))
      : [node];
  return calls.flatMap((call): Import[] => {
    const specifier = calledWith(source.path, constants, call);
    return specifier && !specifier.includes("://") ? [[specifier, source.lineOf(node), names, "inline"]] : [];
  });
}

/** What a file's calls and types load, besides `require("x")` and `import("x")` as an expression. */
export function computedImports(source: Script): Import[] {
  if (!HINT.test(source.text)) return [];
  const nodes = nodesOf(source.items);
  const constants = constantsOf(source.path, nodes);
  return nodes.flatMap((node) => importsIn(source, constants, node));
}
