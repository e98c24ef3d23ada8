// Strings that are partly unknown, or that rest on the default of an environment variable.
import { is, standsForMany, type Value } from "./values.ts";

/** Stands in a string for a part that is known only at run time. */
export const HOLE = "\uE000";

// A note of no width, `\uE001NAME\uE002`, travels with a default through every concatenation.
const NOTE = /\uE001([^\uE002]*)\uE002/g;

/** The longest string that is worked out. */
export const MAX_LENGTH = 2000;

/** A default that the environment can override. With no variable named, it is a settings class's field. */
export function assumed(text: string, variable = ""): string {
  return `\uE001${variable}\uE002${text}`;
}

/** The note on a string that code which is not followed may replace. */
export const REPLACEABLE = "*";

/** Starts the note on a part that is not known because the function of this name is not followed. */
export const UNFOLLOWED = "!";

/** The note on a path that is a regular expression. */
export const PATTERN = `${UNFOLLOWED}/`;

/** The value, with the note `REPLACEABLE` if it is a string that has none. */
export function replaceable(value: Value): Value {
  return isSettled(value) ? assumed(value, REPLACEABLE) : value;
}

/** Marks the strings in an object, and in those inside it, as ones that an unknown object may override. */
export function markOverridable(value: Value, depth = 0): void {
  if (!is("table", value)) return;
  for (const [name, field] of value.fields) {
    if (isSettled(field)) value.fields.set(name, replaceable(field));
    else if (depth > 0) markOverridable(field, depth - 1);
  }
}

/** The string without its notes. */
export function plain(text: string): string {
  return text.includes("\uE001") ? text.replace(NOTE, "") : text;
}

/** The string's notes alone, to be carried over to a string made from it. */
export function notesOf(text: string): string {
  return [...new Set(text.match(NOTE))].join("");
}

/** The environment variables whose defaults the string rests on. */
export function assumptionsIn(text: string): string[] {
  return [...new Set([...text.matchAll(NOTE)].flatMap(([, variable]) => variable || []))];
}

/** Whether a value is a string that is the same in every environment. */
export function isSettled(value: Value): value is string {
  return typeof value === "string" && !/[\uE000\uE001]/.test(value);
}

/** A value as part of a string. */
export function textOf(value: Value): string {
  if (typeof value === "string") return value;
  if (is("either", value) && value.options.every((option) => typeof option === "string")) {
    const [first = "", ...others] = value.options;
    if (others.every((other) => plain(other) === plain(first))) return notesOf(value.options.join("")) + plain(first);
  }
  if (is("unknown", value) && value.unfollowed) return assumed(HOLE, UNFOLLOWED + value.unfollowed);
  return typeof value === "number" ? String(value) : HOLE;
}

/** A value as a name: a wholly known string, or else undefined. */
export function nameOf(value: Value): string | undefined {
  const text = plain(textOf(value));
  return text.includes(HOLE) ? undefined : text;
}

/** Joins values into a string. */
export function concatenate(values: readonly Value[], separator = ""): string {
  const text = values.map(textOf).join(separator);
  return text.length > MAX_LENGTH ? HOLE : text;
}

/** Whether a value counts as true; undefined if that is known only at run time. */
export function truthOf(value: Value): boolean | undefined {
  if (typeof value === "string") return isSettled(value) ? value !== "" : undefined;
  if (typeof value !== "object") return Boolean(value);
  if (value.kind === "list" && value.rich)
    return value.loose || value.registry || value.items.some(standsForMany) ? undefined : value.items.length > 0;
  if (value.kind !== "either") return value.kind === "unknown" || value.kind === "external" ? undefined : true;
  const truths = new Set(value.options.map(truthOf));
  return truths.size === 1 ? [...truths][0] : undefined;
}
