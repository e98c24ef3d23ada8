// Puts freshmap's entries into a host's hook settings, and takes them out.
import { isDeepStrictEqual } from "node:util";
import { getNodeValue, type Node } from "jsonc-parser";
import { Failure } from "../../base/failure.ts";
import { parseJsonc } from "../../base/input/json.ts";
import { HOSTS } from "../hosts/list.ts";
import { append, isBare, remove, treeOf, valueAt } from "./json-edit.ts";

/** The settings that a host needs: the entries of each event, and the file's version if it has one. */
export interface HookSettings {
  version?: number;
  hooks: Record<string, object[]>;
}

const BOM = "\uFEFF";

/** What `install` writes. A command that a user wrote by hand is theirs. */
const INSTALLED = new RegExp(`^test ! -f .+ hook (?:${HOSTS.map(({ id }) => id).join("|")})\\b.* # freshmap$`);

function wrongType(label: string, field: string, expected: string): Failure {
  return new Failure("bad_input", `${label}: ${field} must be ${expected}. Mend the file, then run this again.`);
}

/** The object under a top-level key, if there is one. It fails if the text has another shape. */
export function objectAt(text: string, key: string, label: string): Node | undefined {
  parseJsonc(text, label);
  const tree = treeOf(text);
  if (tree.type !== "object") throw wrongType(label, "the whole", "an object");
  const value = valueAt(tree, key);
  if (value && value.type !== "object") throw wrongType(label, `"${key}"`, "an object");
  return value;
}

/** The events that the text lists. */
function eventsOf(text: string, label: string): Node[] {
  return objectAt(text, "hooks", label)?.children?.flatMap((property) => property.children?.[1] ?? []) ?? [];
}

function isOurs(entry: Node): boolean {
  const handlers = valueAt(entry, "hooks")?.children ?? [];
  return INSTALLED.test(String(valueAt(entry, "command")?.value)) || (handlers.length > 0 && handlers.every(isOurs));
}

/** Our entries, and our handlers in an entry to which the user has added others. */
function oursIn(event: Node): Node[] {
  if (event.type !== "array") return [];
  return (event.children ?? []).flatMap((entry) =>
    isOurs(entry) ? entry : (valueAt(entry, "hooks")?.children?.filter(isOurs) ?? []),
  );
}

/** A file's byte order mark, or "", and the rest. */
export function splitBom(file: string): [bom: string, text: string] {
  return file.startsWith(BOM) ? [BOM, file.slice(1)] : ["", file];
}

/** Whether the file holds exactly this wiring, however it has been formatted since. */
export function isWired(file: string | undefined, { hooks }: HookSettings, label: string): boolean {
  const [, text] = splitBom(file ?? "");
  if (text.trim() === "") return false;
  const found = eventsOf(text, label)
    .map((event) => [event.parent?.children?.[0]?.value, oursIn(event).map(getNodeValue)] as const)
    .filter(([, entries]) => entries.length > 0);
  return isDeepStrictEqual(JSON.parse(JSON.stringify(Object.fromEntries(found))), hooks);
}

/** The file with the wiring added after what it holds. `label` names it in a failure. */
export function wire(file: string | undefined, hookSettings: HookSettings, label: string): string {
  let [bom, text] = splitBom(file ?? "");
  if (text.trim() === "") return `${bom}${JSON.stringify(hookSettings, null, 2)}\n`;
  eventsOf(text, label);
  for (const [key, value] of Object.entries(hookSettings)) {
    if (!valueAt(treeOf(text), key)) text = append(text, treeOf(text), value, key);
    else if (key === "hooks") text = addEntries(text, hookSettings, label);
  }
  return bom + text;
}

function addEntries(original: string, hookSettings: HookSettings, label: string): string {
  let text = original;
  for (const [name, entries] of Object.entries(hookSettings.hooks)) {
    for (const entry of entries) {
      const hooks = valueAt(treeOf(text), "hooks") as Node;
      const event = valueAt(hooks, name);
      if (event && event.type !== "array") throw wrongType(label, `"hooks.${name}"`, "an array");
      text = event ? append(text, event, entry) : append(text, hooks, [entry], name);
    }
  }
  return text;
}

/** The file without freshmap's entries and whatever held only them; undefined if nothing else is left. */
export function unwire(file: string | undefined, label: string): string | undefined {
  let [bom, text] = splitBom(file ?? "");
  if (text.trim() === "") return file;
  for (;;) {
    const events = eventsOf(text, label);
    const index = events.findIndex((event) => oursIn(event).length > 0);
    const [entry] = events.flatMap(oursIn);
    if (!entry) break;
    text = remove(text, entry);
    const event = eventsOf(text, label)[index];
    if (event && isBare(text, event)) text = remove(text, event);
  }
  if (bom + text === file) return file;
  const hooks = valueAt(treeOf(text), "hooks");
  if (hooks && isBare(text, hooks)) text = remove(text, hooks);
  return /^\s*\{\s*(?:"version":\s*1\s*)?\}\s*$/.test(text) ? undefined : bom + text;
}
