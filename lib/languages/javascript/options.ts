// The keys that TypeScript's parameters and types require, and those that object literals and JSX elements give.
import type { KnownFrameworks } from "../../model/modules.ts";
import type { GivenKeys, Mention, OptionsReader, Requirement } from "../../model/options.ts";
import { parseSource } from "./parse.ts";
import { nodesOf, type Script } from "./syntax.ts";
import { bodyOf, inner, nameOf, type Tree } from "./tree.ts";

function mentionOf(script: Script, node: Tree | undefined): Mention[] {
  const last = node?.right ?? node?.property ?? node;
  const name = nameOf(last);
  return last && name !== undefined ? [{ name, line: script.lineOf(last) }] : [];
}

/** The types that an intersection joins. Any other type is its own only part. */
function partsOf(type: Tree | undefined): Tree[] {
  if (!type) return [];
  if (type.type === "TsIntersectionType") return type.types?.flatMap(partsOf) ?? [];
  if (nameOf(type.typeName) === "Readonly") return partsOf(type.typeParams?.params?.[0]);
  return /^Ts(?:TypeAnnotation|ParenthesizedType)$/.test(type.type) ? partsOf(type.typeAnnotation) : [type];
}

/** What all of some types require. A union, or a type that is made of another as `Partial<T>` is, requires nothing. */
function requiredBy(script: Script, types: readonly (Tree | undefined)[]): Pick<Requirement, "keys" | "types"> {
  const parts = types.flatMap(partsOf);
  const members = parts.flatMap((part) => part.members ?? (part.type === "TsInterfaceBody" ? bodyOf(part) : []));
  return {
    keys: members.flatMap(({ key, optional, computed }) => (optional || computed ? [] : (nameOf(key) ?? []))),
    types: parts.flatMap(({ typeName, expression }) => mentionOf(script, typeName ?? expression)),
  };
}

function requirementsOf(script: Script, node: Tree): Requirement[] {
  if (node.id && /^Ts(?:Interface|TypeAlias)Declaration$/.test(node.type)) {
    const types = [node.typeAnnotation, node.body as Tree | undefined, ...(node.extends ?? [])];
    return [{ line: script.lineOf(node.id), ...requiredBy(script, types) }];
  }
  // A function with no body is one of several overloads, and a call need fit only one.
  const { params = [], body } = node.function ?? node;
  return (body || node.type === "TsMethodSignature" ? params : [])
    .map((each) => each.pat ?? each.param ?? each)
    .filter(({ value }) => value !== "this")
    .map((pattern, position) => ({
      line: script.lineOf(node.key ?? node.identifier ?? node),
      position,
      ...requiredBy(
        script,
        pattern.type === "RestElement" ? [] : [pattern.typeAnnotation, pattern.left?.typeAnnotation],
      ),
    }));
}

function givenBy(script: Script, node: Tree): GivenKeys[] {
  const given = (callee: Tree | undefined, position: number, keys: (string | undefined)[]): GivenKeys[] =>
    keys.every((key) => key !== undefined)
      ? mentionOf(script, callee).map((each) => ({ ...each, position, keys }))
      : [];
  if (node.opening) {
    const keys = node.opening.attributes?.map(({ name }) => nameOf(name)) ?? [];
    return given(node.opening.name, 0, node.children?.length ? [...keys, "children"] : keys);
  }
  const args = node.callee && !node.arguments?.some(({ spread }) => spread) ? (node.arguments ?? []) : [];
  return args.flatMap(({ expression }, position) => {
    // A cast says that the object fits.
    const keys =
      expression?.type === "ObjectExpression" && expression.properties?.map((each) => nameOf(each.key ?? each));
    return keys && node.callee ? given(inner(node.callee), position, keys) : [];
  });
}

/** The reader. */
export const scriptOptions: OptionsReader = (text, path) => {
  const script = /\.[cm]?[jt]sx?$/.test(path) ? parseSource(text, path, {} as KnownFrameworks) : undefined;
  if (!script || !("items" in script)) return { required: [], given: [] };
  const nodes = nodesOf(script.items) as unknown as Tree[];
  // A callback may start on the line of the function that holds it, which comes first.
  const required = Map.groupBy(
    nodes.flatMap((node) => requirementsOf(script, node)),
    ({ line, position }) => `${line} ${position}`,
  );
  return {
    required: [...required.values()].flatMap(([first]) => first ?? []),
    given: nodes.flatMap((node) => givenBy(script, node)),
  };
};
