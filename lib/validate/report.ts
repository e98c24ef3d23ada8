// The result of `validate`, and its two forms in text: for a prompt, and for a terminal.
import { count, printable } from "../base/text.ts";
import type { FileRecord } from "../hash/file-record.ts";
import type { Content } from "./content.ts";
import type { Unreachable } from "./messages.ts";
import type { FileState } from "./verdict.ts";

/** Why a file was verified. `pattern` is a folder or a glob, and `input` the list on standard input. */
export type Selector = "named" | "pattern" | "input" | "query" | "search" | "session" | "project";

/** One file after the loop. */
export interface VerifiedFile extends FileRecord, Partial<Content> {
  state: FileState;
  content_changed: boolean;
  diff?: string;
  /** Why the content or the diff that was asked for is not given. */
  withheld?: string;
}

/** The result of `validate`, less the fields that carry the project down a pipe. */
export interface Report {
  scope: "all" | "listed";
  session: string | null;
  files: (VerifiedFile & { selected_by: Selector })[];
  skipped: { path: string; reason: string }[];
  forgotten: string[];
  sync_event: boolean;
  notice: string | null;
}

const SHOWN_IN_SUMMARY = 20;

function block(path: string, note: string | undefined, body = ""): string {
  const ending = body === "" || body.endsWith("\n") ? "" : "\n";
  return `==> ${printable(path)}${note ? ` (${note})` : ""} <==\n${body}${ending}`;
}

function blocksOf({ path, content, encoding, diff, withheld }: VerifiedFile): string[] {
  return [
    ...(content === undefined ? [] : [block(path, encoding === "base64" ? "base64" : undefined, content)]),
    ...(diff === undefined ? [] : [block(path, "diff", diff)]),
    ...(withheld === undefined ? [] : [block(path, `withheld: ${withheld}`)]),
  ];
}

/** What was done to the files that a session has read. */
export interface News {
  /** Each has a `diff`, or says in `withheld` why not. */
  changed: Pick<VerifiedFile, "path" | "diff" | "withheld">[];
  deleted: string[];
  /** Still there, but no longer readable as a file of the project. */
  unreadable: Unreachable[];
  /** The session's record was damaged, so any file read before may have changed. */
  damaged: boolean;
  /** Set if this call found changed content. */
  notice: string | null;
}

/** Each file's content or diff under its path, and then the notice. */
export function promptText({ files, notice }: Report): string {
  return [...files.flatMap(blocksOf), ...(notice ? [`${notice}\n`] : [])].join("\n");
}

/** What a person at a terminal is shown. */
export function summaryText({ files, skipped, forgotten, notice }: Report): string {
  const tally = (state: FileState): string => `${files.filter((file) => file.state === state).length} ${state}`;
  const shown = files.length <= SHOWN_IN_SUMMARY ? files : files.filter(({ state }) => state === "synced");
  return [
    ...files.flatMap(blocksOf),
    ...shown.map(({ state, path, selected_by }) => `${state.padEnd(7)}${printable(path)} (${selected_by})`),
    ...skipped.map(({ path, reason }) => `skipped ${printable(path)}: ${reason}`),
    ...(forgotten.length > 0 ? [`${count(forgotten.length, "file")} forgotten.`] : []),
    `${count(files.length, "file")}: ${tally("valid")}, ${tally("loaded")}, ${tally("synced")}.`,
    ...(notice ? [notice] : []),
  ].join("\n");
}
