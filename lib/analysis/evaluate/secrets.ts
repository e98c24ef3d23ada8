// Programs hold every literal, and the map is public. So a secret that code builds into a URL counts as unknown.

import { namesSecret } from "../../base/mask.ts";
import { memoized } from "../../base/memoized.ts";
import { HOLE, MAX_LENGTH, plain } from "./text.ts";
import { is, UNKNOWN, type Value } from "./values.ts";

const PATH = /^\/[\w\-./:{}*<>[\]?]*$/;
const DESCRIBES = /^(?:methods?|verb|path|url|prefix|ref|tableName|collection)$/;

const isSecretName = memoized(namesSecret);

function letters(text: string): string {
  return text.toLowerCase().replace(/[^a-z0-9]/g, "");
}

/** A value that is bound to a name. Under a secret's name, only a path or a string that repeats the name is known. */
export function unlessSecret(name: string, value: Value): Value {
  if (typeof value !== "string" && !is("list", value) && !is("table", value)) return value;
  if (!isSecretName(name)) return value;
  const hide = (each: Value): Value => {
    const text = typeof each === "string" ? plain(each).replaceAll(HOLE, "") : "";
    return PATH.test(text) || letters(name).includes(letters(text)) ? each : UNKNOWN;
  };
  if (is("list", value)) value.items = value.items.map(hide);
  // An object that describes a route may be named after one: `resetPassword = { method, path }`.
  else if (is("table", value) && !value.of && ![...value.fields.keys()].some((key) => DESCRIBES.test(key)))
    for (const [key, field] of value.fields) value.fields.set(key, hide(field));
  return hide(value);
}

/** A literal in which each long run of letters and digits, mixed as no word is, is unknown. */
export function withoutKeys(literal: string): Value {
  if (literal.length < 20) return literal;
  if (literal.length > MAX_LENGTH) return UNKNOWN;
  return literal.replace(/[A-Za-z\d]{20,}/g, (run) => ((run.match(/\d[A-Za-z]/g)?.length ?? 0) >= 2 ? HOLE : run));
}
