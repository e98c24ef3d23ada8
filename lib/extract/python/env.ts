// Where Python reads environment variables, and whether it gives them defaults. Values are never kept.
import type { Outline } from "../facts.ts";
import { assignmentOf, childOf, itemsOf, type PyNode, type PySource, stringOf } from "./syntax.ts";

const READER =
  /^(?:(?:os\.)?(?:getenv|environ\.(?:get|setdefault|pop))|(?:config|env)(?:\.(?:str|bool|int|float|list|url))?)$/;

/** A read: `name` is undefined if it is computed, and `fallback` is the default's node. */
export interface EnvRead {
  name: string | undefined;
  fallback: PyNode | undefined;
}

/** The read that a node is, if it is one: `os.environ["A"]`, `os.getenv("A", "x")`, or decouple's `config("A")`. */
export function envReadOf(source: PySource, node: PyNode): EnvRead | undefined {
  const [head, ...rest] = node.children;
  if (!head || head.to - head.from > 24) return undefined;
  const callee = source.textOf(head);
  if (node.type === "MemberExpression" && rest[0]?.type === "Subscript" && /^(?:os\.)?environ$/.test(callee)) {
    return { name: stringOf(source, rest[0].children[1]), fallback: undefined };
  }
  if (node.type !== "CallExpression" || !READER.test(callee)) return undefined;
  const [first, ...others] = itemsOf(rest[0]);
  const name = stringOf(source, first?.at(-1));
  if (!/environ|getenv/.test(callee) && !/^[A-Z][A-Z0-9_]*$/.test(name ?? "")) return undefined;
  const fallback = others.find((item) => item.length === 1 || source.textOf(item[0]) === "default")?.at(-1);
  return { name, fallback: fallback?.type === "None" ? undefined : fallback };
}

/** The fields of a pydantic `BaseSettings` class, each of which is read from the environment. */
export function settingsReads(source: PySource, definition: PyNode): NonNullable<Outline["env"]> {
  if (!/\bBaseSettings\b/.test(source.textOf(childOf(definition, "ArgList")))) return [];
  const body = childOf(definition, "Body");
  const prefix = /\benv_prefix\s*=\s*["'](\w*)["']/.exec(source.textOf(body))?.[1] ?? "";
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
