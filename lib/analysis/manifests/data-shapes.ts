// Reads what is there from a project's own data files, whose shape nobody promised.
import { maskSecrets } from "../../base/mask.ts";

/** The value if it is an object, else an empty one. */
export function tableOf(value: unknown): Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Record<string, unknown>) : {};
}

/** Every string in a value, at any depth. */
export function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

/** The string values of an object, with their secrets masked. */
export function textTable(value: unknown): Record<string, string> {
  const entries = Object.entries(tableOf(value));
  return Object.fromEntries(
    entries.flatMap(([key, text]) => (typeof text === "string" ? [[key, maskSecrets(text)]] : [])),
  );
}
