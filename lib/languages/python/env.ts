// Where Python reads environment variables, and whether it gives them defaults. Values are never kept.

import { VARIABLE_NAME } from "../../analysis/extract/env.ts";
import type { SourceFile } from "../../analysis/tree-sitter/declarations.ts";
import { lineOf, type Node, type Part, partOf, textAt } from "../../analysis/tree-sitter/nodes.ts";
import type { ParsedFile } from "../../analysis/tree-sitter/parse.ts";
import type { Outline } from "../../model/facts.ts";
import { argumentAt, assignedAtTop, classesIn, givenTo, nameIn, statementsOf } from "./nodes.ts";

/** The callees that may read a variable. */
export const READER =
  /^(?:(?:os\.)?(?:getenv|environ\.(?:get|setdefault|pop))|(?:config|_?env|ENV|ENVIRONMENT)(?:\.(?:str|bool|int|float|list|url|json|dict|path|get_value))?)$/;

/** The read that a node is, if it is one: `os.environ["A"]`, `os.getenv("A", "x")`, or decouple's `config("A")`. */
export function envReadOf(node: Node): { key: Part; fallback?: Part } | undefined {
  const head = node.firstChild;
  const callee = head && head.endIndex - head.startIndex <= 24 ? head.text : "";
  if (node.type === "subscript")
    return /^(?:os\.)?environ$/.test(callee) ? { key: partOf(node, "subscript") } : undefined;
  if (node.type !== "call" || !READER.test(callee)) return undefined;
  const given = argumentAt(node, "default", 1);
  const key = givenTo(node)
    .map((each) => (each.type === "keyword_argument" ? partOf(each, "value") : each))
    .find((each) => each?.id !== given?.id);
  const fallback = given?.type === "none" ? undefined : given;
  if (/environ|getenv/.test(callee)) return { key, fallback };
  const name = nameIn(key) ?? "";
  if (!VARIABLE_NAME.test(name)) return undefined;
  // django-environ's reader is made with its defaults: `env = Env(DEBUG=(bool, False))`.
  const scheme = fallback ? undefined : argumentAt(assignedAtTop(node, callee.split(".")[0] ?? ""), name);
  return { key, fallback: fallback ?? (scheme?.type === "tuple" ? partOf(scheme, 1) : undefined) };
}

/** A class, then those of its module that it inherits from. */
function lineageOf(start: Node, classes: readonly Node[]): Node[] {
  const lineage = new Set([start]);
  for (const each of lineage) {
    const bases = givenTo(each).map(({ text }) => text);
    for (const other of classes) if (bases.includes(textAt(other, "name"))) lineage.add(other);
  }
  return [...lineage];
}

/** The fields of pydantic's `BaseSettings` classes, each of which is read from the environment. */
export function settingsReads(file: SourceFile): NonNullable<Outline["env"]> {
  const classes = file.text.includes("BaseSettings") ? classesIn(file) : [];
  return classes.flatMap((definition) => {
    const lineage = lineageOf(definition, classes);
    if (!lineage.some((each) => /BaseSettings\b/.test(textAt(each, "superclasses")))) return [];
    const prefix = /\benv_prefix\s*=\s*["'](\w*)["']/.exec(lineage.map(({ text }) => text).join("\n"))?.[1] ?? "";
    return statementsOf(partOf(definition, "body")).flatMap((statement): NonNullable<Outline["env"]> => {
      const [field = "", type = "", given = ""] = ["left", "type", "right"].map((part) => textAt(statement, part));
      if (statement.type !== "assignment" || /^(?:_|model_config$)/.test(field) || /^(?:$|ClassVar)/.test(type))
        return [];
      const alias = /^Field\(.*\b(?:env|alias|validation_alias)\s*=\s*["'](\w+)/s.exec(given)?.[1];
      const required =
        given === "" || (/^Field\(\s*(?:\.\.\.|\)|\w+\s*=)/.test(given) && !/\bdefault(?:_factory)?\s*=/.test(given));
      return [[(alias ?? prefix + field).toUpperCase(), lineOf(statement), !required]];
    });
  });
}

/** The variables that fill a command's options: `envvar` of click and Typer, and `env_var` of ConfigArgParse. */
export function optionReads({ captured }: ParsedFile): NonNullable<Outline["env"]> {
  return captured("option").flatMap(({ parent }) => {
    const isRequired = /\brequired\s*=\s*True|^\(\s*\.\.\./.test(parent?.parent?.text ?? "");
    const names = partOf(parent, "value")?.descendantsOfType("string_content") ?? [];
    return names.map((name): [string, number, boolean] => [name.text, lineOf(name), !isRequired]);
  });
}
