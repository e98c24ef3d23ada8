// Small helpers for text that comes from users and goes to terminals, pages and shells.

/** The language of the protocol messages. */
export type Lang = "en" | "ko";

const decoder = new TextDecoder();

/** UTF-8 bytes as text, without a byte order mark. */
export function decode(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}

// A negated class, since `\p{Cc}` is several times slower.
const CONTROL = /[^ -~\xA0-\u2027\u202A-\uFFFF]/;
const EVERY_CONTROL = new RegExp(CONTROL, "g");

/** One UTF-16 code unit spelt as `\uXXXX`. */
export function escaped(char: string): string {
  return `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** JSON in ASCII alone. One wider character would double a long string's size, and the time to read and write it. */
export function asciiJson(value: unknown): string {
  return JSON.stringify(value).replace(/[\x80-\uFFFF]/g, escaped);
}

/** Whether two values would be stored as the same JSON. */
export function isSameJson(a: unknown, b: unknown): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}

/** Whether the text holds a control character or a line separator. */
export function hasControl(text: string): boolean {
  return CONTROL.test(text);
}

/** The text on one line, its control characters spelt as `\uXXXX`. */
export function printable(text: string): string {
  return text.replace(EVERY_CONTROL, escaped);
}

/** One argument as a POSIX shell must be given it. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** `count(1, "file")` is "1 file", and `count(2, "file")` "2 files". */
export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}

/** Orders by UTF-16 code unit, so that no locale or runtime changes the result. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** A replacer for `JSON.stringify` that makes the text the same whatever the order of keys. */
export function sortKeys(_key: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => compareText(a, b)));
}

/** The fields in which two objects differ. */
export function differingFields(before: object, after: object): string[] {
  const names = Object.keys({ ...before, ...after });
  return names.filter((name) => !isSameJson(Reflect.get(before, name), Reflect.get(after, name)));
}
