// The environment variables that Go's libraries for flags and settings read.
import { VARIABLE_NAME } from "../../analysis/extract/env.ts";
import type { Node } from "../../analysis/tree-sitter/nodes.ts";
import { childrenOf, enclosing, lineOf, partOf, stringOf, textAt } from "../../analysis/tree-sitter/nodes.ts";
import type { ParsedFile } from "../../analysis/tree-sitter/parse.ts";
import type { Outline } from "../../model/facts.ts";
import { tagsOf } from "./lower/types.ts";
import { mentionsIn } from "./mentions.ts";

type Reads = NonNullable<Outline["env"]>;

/** A call of a method or of a package's function. */
interface Call {
  name: string;
  at: Node;
  args: Node[];
}

/** The patterns that this module adds to the query. */
export const VARIABLE_PATTERNS = `
(field_declaration tag: (_) @tag)
(keyed_element . (literal_element (identifier) @option (#any-of? @option "EnvVar" "EnvVars")))`;

/** Tags such as `env:"PORT" envDefault:"80"`, of caarlos0/env, envconfig, cleanenv, kong and go-flags. */
function byTags({ captured }: ParsedFile): Reads {
  return captured("tag").flatMap((tag) => {
    const tags = tagsOf(tag);
    const words = (tags.get("env") ?? tags.get("envconfig") ?? "").split(/, ?/);
    const hasDefault = [...tags.keys(), ...words].some((key) => /^(?:env-?)?default/i.test(key));
    return words
      .filter((word) => VARIABLE_NAME.test(word))
      .map((name): Reads[number] => [name, lineOf(tag), hasDefault]);
  });
}

/** A flag that nobody gives has its `Value` or its type's zero, so only a required one lacks a default. */
function ofFlag(names: readonly Node[], flag: Node | undefined): Reads {
  const hasDefault = !/\bRequired:\s*true|\.Required\(\)/.test(flag?.text ?? "");
  return names.flatMap((node) =>
    (stringOf(node)?.match(/\w+/g) ?? []).map((name): Reads[number] => [name, lineOf(node), hasDefault]),
  );
}

/** `EnvVar: "A,B"` and `EnvVars: []string{"A"}` of urfave/cli 1 and 2, `cli.EnvVars("A")` of 3, and kingpin's `Envar("A")`. */
function byFlags({ captured }: ParsedFile, calls: readonly Call[]): Reads {
  const options = captured("option").flatMap((key) => {
    const names = key.parent?.parent?.descendantsOfType("interpreted_string_literal") ?? [];
    return ofFlag(names, enclosing(key, ["literal_value"]));
  });
  const sources = calls
    .filter(({ name }) => /^(?:EnvVars?|Envar|OverrideDefaultFromEnvar)$/.test(name))
    .flatMap(({ at, args }) =>
      ofFlag(args, enclosing(at, ["literal_value", "expression_list", "expression_statement"])),
    );
  return [...options, ...sources];
}

/** Viper's bound keys and, after `AutomaticEnv`, each key that the same file names. */
function byViper(calls: readonly Call[]): Reads {
  const argumentsOf = (wanted: string): Node[][] => calls.filter(({ name }) => name === wanted).map(({ args }) => args);
  const [prefix] = argumentsOf("SetEnvPrefix").map(([first]) => stringOf(first) ?? "?");
  const replaced = argumentsOf("SetEnvKeyReplacer").flatMap(([replacer]) =>
    childrenOf(partOf(replacer, "arguments")).map(stringOf),
  );
  const defaults = new Set(argumentsOf("SetDefault").map(([key]) => stringOf(key)));
  const variableOf = (key: string): string => {
    let name = prefix ? `${prefix}_${key}` : key;
    for (let at = 0; at < replaced.length; at += 2)
      name = name.replaceAll(replaced[at] || "?", replaced[at + 1] ?? "?");
    return name.toUpperCase();
  };
  const isAutomatic = argumentsOf("AutomaticEnv").length > 0;
  return calls.flatMap(({ name, at, args: [first, ...others] }): Reads => {
    const key = stringOf(first);
    const isBinding = /^(?:Must)?BindEnv$/.test(name);
    const isKey =
      isAutomatic && /^(?:SetDefault|BindPFlag|IsSet|Get(?:String|Bool|U?[iI]nt|Float|Duration|Time)\w*)$/.test(name);
    if (key === undefined || !(isBinding || isKey)) return [];
    const names = isBinding && others.length > 0 ? others.map((each) => stringOf(each) ?? "?") : [variableOf(key)];
    return names.filter((each) => /^\w+$/.test(each)).map((each) => [each, lineOf(at), defaults.has(key)]);
  });
}

function callsNamed({ root }: ParsedFile, names: RegExp): Call[] {
  return mentionsIn(root)
    .selected.filter(({ name, isCalled }) => isCalled && names.test(name))
    .map(({ name, start }) => {
      const at = root.descendantForIndex(start, start + name.length) ?? root;
      return { name, at, args: childrenOf(partOf(at.parent?.parent, "arguments")) };
    });
}

/** The variables that a file declares to a library. */
export function declaredVariables(file: ParsedFile): Reads {
  const calls = callsNamed(file, /Env/);
  const usesViper = calls.some(({ name }) => /^(?:AutomaticEnv|(?:Must)?BindEnv)$/.test(name));
  return [...byTags(file), ...byFlags(file, calls), ...(usesViper ? byViper(callsNamed(file, /Env|[GS]et|Bind/)) : [])];
}

/** The calls that tell Viper, ff, kingpin, kong or koanf to read whichever variables have some prefix. */
export function prefixReaders(file: ParsedFile): Node[] {
  return callsNamed(file, /^(?:AutomaticEnv|WithEnvVar(?:s|Prefix|NoPrefix)|DefaultEnvars|Provider)$/)
    .filter(({ name, at }) => name !== "Provider" || textAt(at.parent, "operand") === "env")
    .map(({ at }) => at);
}
