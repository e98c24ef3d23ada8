// Reads what is there from a project's own data files, whose shape nobody promised.

/** The value if it is an object, else an empty one. */
export function tableOf(value: unknown): Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Record<string, unknown>) : {};
}

/** Every string in a value, at any depth. */
export function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

/** A script or a dependency's address without the passwords and tokens that people put in them. */
export function redact(text: string): string {
  return text
    .replace(/(:\/\/)(?!git@)[^/\s@]+@/g, "$1…@")
    .replace(/(\b\w*(?:secret|passw|token|_key)\w*=)(?!\$)(?:"[^"]*"|'[^']*'|\S+)/gi, "$1…");
}

/** The string values of an object, redacted. */
export function textTable(value: unknown): Record<string, string> {
  const entries = Object.entries(tableOf(value));
  return Object.fromEntries(entries.flatMap(([key, text]) => (typeof text === "string" ? [[key, redact(text)]] : [])));
}
