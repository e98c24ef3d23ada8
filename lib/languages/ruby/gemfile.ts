// Gemfiles and gemspecs. They are programs, so only the gems that they name literally are read.

import type { Extractor } from "../../analysis/language.ts";
import { type Dependency, manifestFacts } from "../../analysis/manifests/manifest.ts";
import { loadGrammar, type Node } from "../../analysis/tree-sitter/grammar.ts";
import { enclosing, stringOf, textAt } from "../../analysis/tree-sitter/nodes.ts";
import { baseOf, dirOf } from "../../base/files/paths.ts";
import type { Facts } from "../../model/facts.ts";
import { argumentsOf, wordOf } from "./syntax.ts";

const NAMES_GEM = /^(?:gem|add_(?:runtime_|development_)?dependency)$/;

/** The groups that a gem is in: by its own option, and by the blocks around it. */
function groupsOf(call: Node): string[] {
  const isGroup = textAt(call, "method") === "group";
  const own = argumentsOf(call).filter((arg) => (arg.type === "pair" ? /^:?groups?\b/.test(arg.text) : isGroup));
  const words = own.flatMap(({ text }) => text.replace(/^:?groups?\b|%[iw]/g, "").match(/\w+/g) ?? []);
  const around = enclosing(call, ["call"]);
  return around ? [...words, ...groupsOf(around)] : words;
}

function dependencyOf(call: Node): Dependency[] {
  const method = textAt(call, "method");
  const [first, ...rest] = argumentsOf(call);
  const name = NAMES_GEM.test(method) ? wordOf(first) : undefined;
  if (!name) return [];
  const groups = groupsOf(call);
  const isDev = groups.length > 0 && groups.every((group) => /^(?:development|test)$/.test(group));
  return [[name, rest.flatMap((arg) => stringOf(arg) ?? []).join(", "), isDev || method.includes("development")]];
}

function factsOf(root: Node, path: string): Facts {
  const setting = (key: string): string | undefined =>
    stringOf(
      root
        .descendantsOfType("assignment")
        .find((each) => textAt(each, "left").endsWith(`.${key}`))
        ?.childForFieldName("right"),
    );
  const facts = manifestFacts({
    name: setting("name") ?? baseOf(dirOf(path)),
    description: setting("summary"),
    dependencies: root.descendantsOfType("call").flatMap(dependencyOf),
  });
  if (root.hasError) facts.outline.gaps = [[null, "syntax error: dependencies may be missing"]];
  return facts;
}

/** Loads the extractor. */
export async function loadGemfileFacts(): Promise<Extractor> {
  const grammar = await loadGrammar("ruby");
  return (text, path) => grammar.parse(text, (root) => factsOf(root, path));
}
