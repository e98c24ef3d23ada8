// Works out the paths that a file builds from its own place, with literals, constants and the `path` and `url` modules.
import { posix } from "node:path";
import type { Expression, Fn, ObjectExpression } from "@swc/core";
import { childOf, dirOf, joinPath } from "../../../base/files/paths.ts";
import { type AnyNode, bindingOf, dottedName, keyName, patternOf, unwrap } from "../syntax.ts";

/** Stands for a piece of text that is known only at run time. */
export const UNKNOWN_PIECE = "\uE000";

/** Stands for the project's root on disk. It is deep, so that `..` above it still shows. */
const ROOT = "/\uE001/\uE001";
const MAX_STEPS = 500;
const MAX_LENGTH = 1000;

/** What one file's expressions are, as far as the file alone says. */
export interface Constants {
  /** The expression that a name is bound to, at any remove; any other expression is itself. */
  bound(node: Expression): Expression;
  /** The text of an expression, with a `UNKNOWN_PIECE` for each unknown piece. */
  textOf(node: Expression | undefined): string;
}

type Arguments = ReadonlyMap<string, string>;

/** The project path that a text means, if it is a path on disk inside the project. */
export function projectPath(text: string): string | undefined {
  const path = posix.normalize(text);
  return `${path}/`.startsWith(`${ROOT}/`) ? joinPath("", path.slice(ROOT.length)) : undefined;
}

function resolved(parts: readonly string[]): string {
  const last = parts.findLastIndex((part) => part.startsWith("/"));
  return last < 0 ? `./${posix.join(".", ...parts)}` : posix.join(...parts.slice(last));
}

/** What the function of this name gives, where it is one of `path` or `url`, or leaves a path as it is. */
function libraryCall(name: string | undefined, [first = UNKNOWN_PIECE, ...rest]: string[]): string | undefined {
  if (name === "join") return posix.join(first, ...rest).replace(/^(?=[^./])/, first.startsWith(".") ? "./" : "");
  if (name === "resolve") return resolved([first, ...rest]);
  if (name === "dirname") return posix.dirname(first);
  if (name === "cwd") return ".";
  if (name === "URL")
    return rest[0]?.startsWith(ROOT) ? posix.join(rest[0].replace(/[^/]*$/, ""), first) : UNKNOWN_PIECE;
  return /^(?:fileURLToPath|fromFileUrl|pathToFileURL|normalize|normalizePath|realpathSync|slash)$/.test(name ?? "")
    ? first
    : undefined;
}

/** The expression that a function returns at its top level. */
function resultOf({ body }: { body?: Fn["body"] | Expression }): Expression | undefined {
  if (!body || !("stmts" in body)) return body ?? undefined;
  return body.stmts.find((statement) => statement.type === "ReturnStatement")?.argument;
}

function propertyOf({ properties }: ObjectExpression, key: string): Expression | undefined {
  return properties
    .filter((property) => property.type === "KeyValueProperty")
    .find((property) => keyName(property.key) === key)?.value;
}

/** Indexes the bindings of a file. With `guessesHelpers`, `helper("./src")` from elsewhere is taken to give that path. */
export function constantsOf(file: string, nodes: readonly AnyNode[], guessesHelpers = false): Constants {
  const bindings = new Map<string, Expression>();
  for (const node of nodes) {
    if (node.type === "FunctionDeclaration")
      bindings.set(bindingOf(node.identifier), { ...node, type: "FunctionExpression" });
    if (node.type === "VariableDeclarator" && node.id.type === "Identifier" && node.init)
      bindings.set(bindingOf(node.id), node.init);
  }
  const bound = (start: Expression): Expression => {
    const seen = new Set([unwrap(start)]);
    for (const node of seen) if (node.type === "Identifier") seen.add(unwrap(bindings.get(bindingOf(node)) ?? node));
    return [...seen].at(-1) ?? start;
  };
  const ownPath = childOf(ROOT, file);
  const places = new Map([
    ...["__filename", "import.meta.url", "import.meta.filename"].map((name) => [name, ownPath] as const),
    ...["__dirname", "import.meta.dirname", "import.meta.dir"].map((name) => [name, dirOf(ownPath)] as const),
  ]);

  const besideFile = (relative: string): string => posix.join(dirOf(ownPath), relative);

  let steps = 0;
  const call = (callee: Expression, args: string[], outer: Arguments): string => {
    const own = bound(callee);
    if (own.type === "ArrowFunctionExpression" || own.type === "FunctionExpression") {
      const given = own.params.flatMap((param, at): [string, string][] => {
        const pattern = patternOf(param);
        if (pattern.type === "RestElement" && pattern.argument.type === "Identifier")
          return [[bindingOf(pattern.argument), args.slice(at).join("/")]];
        return pattern.type === "Identifier" ? [[bindingOf(pattern), args[at] ?? ""]] : [];
      });
      return text(resultOf(own), new Map(given));
    }
    const name = callee.type === "MemberExpression" ? callee.property : callee;
    if (dottedName(name) === "toString" && callee.type === "MemberExpression") return text(callee.object, outer);
    if (dottedName(callee) === "require.resolve")
      return args[0]?.startsWith(".") ? besideFile(args[0]) : (args[0] ?? UNKNOWN_PIECE);
    return (
      libraryCall(dottedName(name), args) ?? (guessesHelpers && args.length === 1 ? resolved(args) : UNKNOWN_PIECE)
    );
  };

  const piece = (node: Expression, args: Arguments): string => {
    const inner = (each: Expression | undefined): string => text(each, args);
    const place = places.get(dottedName(node) ?? "");
    if (place !== undefined) return place;
    switch (node.type) {
      case "StringLiteral":
        return node.value;
      case "TemplateLiteral":
        return node.quasis
          .map(({ cooked = "" }, at) => (at === 0 ? "" : inner(node.expressions[at - 1])) + cooked)
          .join("");
      case "BinaryExpression":
        return node.operator === "+" ? inner(node.left) + inner(node.right) : UNKNOWN_PIECE;
      case "Identifier":
        return args.get(bindingOf(node)) ?? inner(bindings.get(bindingOf(node)));
      case "MemberExpression": {
        const [object, key = UNKNOWN_PIECE] = [bound(node.object), keyName(node.property)];
        if (object.type === "ObjectExpression") return inner(propertyOf(object, key));
        return key === "href" || key === "pathname" ? inner(object) : UNKNOWN_PIECE;
      }
      case "CallExpression":
      case "NewExpression":
        return call(node.callee as Expression, node.arguments?.map((arg) => inner(arg.expression)) ?? [], args);
      default:
        return UNKNOWN_PIECE;
    }
  };
  const text = (node: Expression | undefined, args: Arguments): string => {
    const result = node && ++steps < MAX_STEPS ? piece(unwrap(node), args) : UNKNOWN_PIECE;
    return result.length > MAX_LENGTH ? UNKNOWN_PIECE : result;
  };
  return {
    bound,
    textOf(node) {
      steps = 0;
      return text(node, new Map());
    },
  };
}
