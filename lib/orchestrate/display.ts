// Shows what plans and experts wrote so that it cannot pass for anything else on a terminal or in a shell.
import { quote } from "../base/failure.ts";
import { escaped, printable, shellWord } from "../base/text.ts";
import type { Change } from "./protection.ts";
import type { Data, Expert } from "./schema.ts";

const LISTED_CHANGES = 20;
const MAX_SHOWN_DATA = 400;

/** Text on one line, with control characters and marks that reorder text spelt out. */
export function plain(text: string): string {
  return printable(text).replace(/\p{Bidi_Control}/gu, escaped);
}

/** A name or path in double quotes. */
export function named(text: string): string {
  return plain(quote(text));
}

/** An argument list as a shell would be given it. */
export function commandLine(args: readonly string[]): string {
  return args.map(shellWord).join(" ");
}

/** What an expert runs. */
export function commandOf({ script, args = [], run }: Expert): string {
  return plain(commandLine(run ?? ["freshmap", script ?? "", ...args]));
}

/** A duration for a person. */
export function elapsed(ms: number): string {
  if (ms < 1000) return `${ms} ms`;
  return ms < 60_000 ? `${(ms / 1000).toFixed(1)} s` : `${Math.floor(ms / 60_000)} min ${Math.floor(ms / 1000) % 60} s`;
}

/** The first items of a list, and how many more there are. */
export function listed(items: readonly string[]): string {
  const more = items.length - LISTED_CHANGES;
  return [...items.slice(0, LISTED_CHANGES), ...(more > 0 ? [`and ${more} more`] : [])].join(", ");
}

/** Changes to protected files, each with where its earlier content is. */
export function listChanges(changes: readonly Change[]): string {
  const earlier = (copy: string | undefined): string => (copy ? `; the earlier content is in ${named(copy)}` : "");
  return listed(changes.map(({ path, change, copy }) => `${named(path)} (${change}${earlier(copy)})`));
}

/** Data on one line, cut short. */
export function glimpse(data: Data): string {
  const json = JSON.stringify(data);
  if (json.length <= MAX_SHOWN_DATA) return plain(json);
  return plain(`${json.slice(0, MAX_SHOWN_DATA)}… (cut; all of it is in the envelope)`);
}
