// What an update is handed to read code with. Nothing in this room knows a language, a parser or the evaluator.
import type { Project } from "../../base/io/project.ts";
import type { FileWrite } from "../../base/io/write.ts";
import type { Languages } from "../../model/languages.ts";
import type { Linked, Links } from "../../model/links.ts";
import type { Sources } from "../../model/sources.ts";
import type { Parsed } from "../parsed.ts";

/** The parsers of one update. None starts until it is needed; call `close` at the end. */
export interface Parsers {
  /** Starts a parser for files like this one, so that it loads while the caller does other work. */
  warm(path: string): void;
  parse(path: string, bytes: Uint8Array): Promise<Parsed>;
  /** Whether they have all the work they can hold. Wait for `room` then, so that files do not pile up in memory. */
  readonly full: boolean;
  room(): Promise<void>;
  close(): void;
}

/** Turns files into facts, and facts into links. */
export interface Analyser<Pool extends Parsers = Parsers> {
  languages: Languages;
  startParsers(): Pool;
  /** Loads what `link` needs, which is worth doing while the parsers work. */
  loadLinker(): Promise<unknown>;
  /** Works out what crosses files. Given the last update, the result is the same, only sooner. */
  link(project: Project, sources: Sources, last: Linked | undefined, parsers: Pool): Promise<Links>;
  /** Writes of its own that go with storing a linked project. */
  writes(linked: Linked): FileWrite[];
}

/** One update's project, with what reads it. */
export interface Reading {
  project: Project;
  analyser: Analyser;
  parsers: Parsers;
}
