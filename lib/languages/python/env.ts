// Where Python reads environment variables, and whether it gives them defaults. Values are never kept.

import type { Outline } from "../../model/facts.ts";
import { VARIABLE_NAME } from "../shared/env-helpers.ts";
import { assignmentOf, childOf, itemsOf, type PyNode, type PySource, stringOf } from "./syntax.ts";

const READER =
  /^(?:(?:os\.)?(?:getenv|environ\.(?:get|setdefault|pop))|(?:config|env)(?:\.(?:str|bool|int|float|list|url))?)$/;

/** A read: `name` is undefined if it is computed; `key` and `fallback` are the nodes of the name and the default. */
export interface EnvRead {
  name: string | undefined;
  key: PyNode | undefined;
  fallback: PyNode | undefined;
}

/** A string, or the one that a constant at the top of the module is given. */
function nameIn(source: PySource, node: PyNode | undefined): string | undefined {
  const constant = source.textOf(node);
  if (node?.type !== "VariableName" || constant !== constant.toUpperCase()) return stringOf(source, node);
  const given = source.top.children.find(
    ({ type, children }) => type === "AssignStatement" && source.textOf(children[0]) === constant,
  );
  return stringOf(source, given?.children.at(-1));
}

/** The classes of a module that a class inherits from, after itself. */
function lineageIn(source: PySource, definition: PyNode): PyNode[] {
  const lineage = new Set([definition]);
  for (const each of lineage) {
    const bases = itemsOf(childOf(each, "ArgList")).map(([base]) => source.textOf(base));
    for (const other of bases.length > 0 ? source.top.children : []) {
      if (other.type === "ClassDefinition" && bases.includes(source.textOf(childOf(other, "VariableName"))))
        lineage.add(other);
    }
  }
  return [...lineage];
}

/** Whether a class is pydantic's `BaseSettings`, as far as its own module shows. */
export function isSettingsClass(source: PySource, definition: PyNode): boolean {
  return (
    source.mentionsSettings &&
    lineageIn(source, definition).some((each) => /BaseSettings\b/.test(source.textOf(childOf(each, "ArgList"))))
  );
}

/** The read that a node is, if it is one: `os.environ["A"]`, `os.getenv("A", "x")`, or decouple's `config("A")`. */
export function envReadOf(source: PySource, node: PyNode): EnvRead | undefined {
  const [head, ...rest] = node.children;
  if (!head || head.to - head.from > 24) return undefined;
  const callee = source.textOf(head);
  if (node.type === "MemberExpression" && rest[0]?.type === "Subscript" && /^(?:os\.)?environ$/.test(callee)) {
    return { name: nameIn(source, rest[0].children[1]), key: rest[0].children[1], fallback: undefined };
  }
  if (node.type !== "CallExpression" || !READER.test(callee)) return undefined;
  const read = readByCall(source, node);
  return /environ|getenv/.test(callee) || VARIABLE_NAME.test(read.name ?? "") ? read : undefined;
}

/** What a call reads, if its function takes a variable's name and then a default. */
export function readByCall(source: PySource, call: PyNode): EnvRead {
  const given = itemsOf(call.children[1]);
  const first = given.find((item) => item.length === 1 || source.textOf(item[0]) !== "default");
  const others = given.filter((item) => item !== first);
  const key = first?.at(-1);
  const fallback = others.find((item) => item.length === 1 || source.textOf(item[0]) === "default")?.at(-1);
  return { name: nameIn(source, key), key, fallback: fallback?.type === "None" ? undefined : fallback };
}

/** The fields of a pydantic `BaseSettings` class, each of which is read from the environment. */
export function settingsReads(source: PySource, definition: PyNode): NonNullable<Outline["env"]> {
  if (!isSettingsClass(source, definition)) return [];
  const body = childOf(definition, "Body");
  const prefix =
    /\benv_prefix\s*=\s*["'](\w*)["']/.exec(lineageIn(source, definition).map(source.textOf).join("\n"))?.[1] ?? "";
  return (body?.children ?? []).flatMap((statement): NonNullable<Outline["env"]> => {
    if (statement.type !== "AssignStatement") return [];
    const { targets, annotation, value } = assignmentOf(statement);
    const field = source.textOf(targets[0]?.[0]);
    if (!annotation || /^(?:_|model_config$)/.test(field) || source.textOf(annotation).startsWith("ClassVar"))
      return [];
    const given = source.textOf(value[0]);
    const alias = /^Field\(.*\b(?:env|alias|validation_alias)\s*=\s*["'](\w+)/s.exec(given)?.[1];
    const required =
      given === "" || (/^Field\(\s*(?:\.\.\.|\)|\w+\s*=)/.test(given) && !/\bdefault(?:_factory)?\s*=/.test(given));
    return [[(alias ?? prefix + field).toUpperCase(), source.lineOf(statement), !required]];
  });
}
