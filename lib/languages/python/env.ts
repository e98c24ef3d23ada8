// Where Python reads environment variables, and whether it gives them defaults. Values are never kept.

import { VARIABLE_NAME } from "../../analysis/extract/env-helpers.ts";
import type { Outline } from "../../model/facts.ts";
import { argumentAt, argumentsOf, assignmentOf, definitionOf, fieldOf, stringOf } from "./nodes.ts";
import type { PyNode, PySource } from "./syntax.ts";

const READER =
  /^(?:(?:os\.)?(?:getenv|environ\.(?:get|setdefault|pop))|(?:config|_?env|ENV|ENVIRONMENT)(?:\.(?:str|bool|int|float|list|url|json|dict|path|get_value))?)$/;

/** A read: `name` is undefined if it is computed; `key` and `fallback` are the nodes of the name and the default. */
export interface EnvRead {
  name: string | undefined;
  key: PyNode | undefined;
  fallback: PyNode | undefined;
}

function assignedAtTop(source: PySource, name: string): PyNode | undefined {
  const assigns = ({ type, children }: PyNode): boolean => type === "assignment" && source.textOf(children[0]) === name;
  return fieldOf(source.top.children.find(assigns), "right");
}

/** A string, or the one that a constant at the top of the module is given. */
export function nameIn(source: PySource, node: PyNode | undefined): string | undefined {
  const constant = source.textOf(node);
  if (node?.type !== "identifier" || constant !== constant.toUpperCase()) return stringOf(source, node);
  return stringOf(source, assignedAtTop(source, constant));
}

/** The classes of a module that a class inherits from, after itself. */
function lineageIn(source: PySource, definition: PyNode): PyNode[] {
  const lineage = new Set([definition]);
  for (const each of lineage) {
    const bases = argumentsOf(each).map(source.textOf);
    for (const statement of bases.length > 0 ? source.top.children : []) {
      const other = definitionOf(source, statement);
      if (other && bases.includes(other.name)) lineage.add(other.definition);
    }
  }
  return [...lineage];
}

/** Whether a class is pydantic's `BaseSettings`, as far as its own module shows. */
export function isSettingsClass(source: PySource, definition: PyNode): boolean {
  return lineageIn(source, definition).some((each) =>
    /BaseSettings\b/.test(source.textOf(fieldOf(each, "superclasses"))),
  );
}

/** The read that a node is, if it is one: `os.environ["A"]`, `os.getenv("A", "x")`, or decouple's `config("A")`. */
export function envReadOf(source: PySource, node: PyNode): EnvRead | undefined {
  const [head, key] = node.children;
  if ((node.type !== "subscript" && node.type !== "call") || !head || head.to - head.from > 24) return undefined;
  const callee = source.textOf(head);
  if (node.type === "subscript")
    return /^(?:os\.)?environ$/.test(callee) ? { name: nameIn(source, key), key, fallback: undefined } : undefined;
  if (!READER.test(callee)) return undefined;
  const read = readByCall(source, node);
  if (/environ|getenv/.test(callee)) return read;
  if (!VARIABLE_NAME.test(read.name ?? "")) return undefined;
  // django-environ's reader is made with its defaults: `env = Env(DEBUG=(bool, False))`.
  const made = assignedAtTop(source, callee.split(".")[0] ?? "");
  const scheme = made?.type === "call" ? argumentAt(source, made, read.name ?? "", -1) : undefined;
  return { ...read, fallback: read.fallback ?? (scheme?.type === "tuple" ? scheme.children[1] : undefined) };
}

/** What a call reads, if its function takes a variable's name and then a default. */
export function readByCall(source: PySource, call: PyNode): EnvRead {
  const fallback = argumentAt(source, call, "default", 1);
  const given = argumentsOf(call).map((each) => (each.type === "keyword_argument" ? each.children[1] : each));
  const key = given.find((each) => each !== fallback);
  return { name: nameIn(source, key), key, fallback: fallback?.type === "none" ? undefined : fallback };
}

/** The fields of a pydantic `BaseSettings` class, each of which is read from the environment. */
export function settingsReads(source: PySource, definition: PyNode): NonNullable<Outline["env"]> {
  const prefix =
    /\benv_prefix\s*=\s*["'](\w*)["']/.exec(lineageIn(source, definition).map(source.textOf).join("\n"))?.[1] ?? "";
  return (fieldOf(definition, "body")?.children ?? []).flatMap((statement): NonNullable<Outline["env"]> => {
    if (statement.type !== "assignment") return [];
    const { targets, annotation, value } = assignmentOf(statement);
    const field = source.textOf(targets[0]);
    if (!annotation || /^(?:_|model_config$)/.test(field) || source.textOf(annotation).startsWith("ClassVar"))
      return [];
    const given = source.textOf(value);
    const alias = /^Field\(.*\b(?:env|alias|validation_alias)\s*=\s*["'](\w+)/s.exec(given)?.[1];
    const required =
      given === "" || (/^Field\(\s*(?:\.\.\.|\)|\w+\s*=)/.test(given) && !/\bdefault(?:_factory)?\s*=/.test(given));
    return [[(alias ?? prefix + field).toUpperCase(), source.lineOf(statement), !required]];
  });
}
