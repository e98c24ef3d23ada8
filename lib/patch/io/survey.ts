// Finds out which files have changed, and parses those from the very bytes that were hashed.

import { byPath, differingRows, isCovered, rowsWithin, withChanges } from "../../base/files/paths.ts";
import {
  isGone,
  nameProblem,
  SECRET_FILE,
  type Skipped,
  unreadable,
  unreadablePaths,
} from "../../base/files/skipped.ts";
import { provesUnchanged, sameMetadata } from "../../base/files/stamp.ts";
import { startProgress } from "../../base/io/log.ts";
import { type Listing, listProject, type Observer } from "../../hash/io/walk.ts";
import type { CacheHeader, CacheIndex, FolderStamps } from "../cache/header.ts";
import { NO_FACTS, type Parsed, tooLarge } from "../parsed.ts";
import type { FileState } from "../snapshot.ts";
import type { Reading } from "./analyser.ts";
import { currentStamp, readSource } from "./read-source.ts";

/** One look at the project, by a watcher or by stored stamps, which spares an update most of it. */
export interface Look {
  /** The files and folders that can differ from what is known; undefined if any can. */
  within: ReadonlySet<string> | undefined;
  list(observer: Observer): Listing;
  /** Tells a watcher that this state was right when the look began. */
  settle?(state: Pick<CacheIndex, "files" | "skipped">): void;
  /** Has a watcher's next look cover a path. */
  recheck?(path: string): void;
  /** No stored stamps held, as after `git add` or a resident process. Until new ones are stored, every call walks. */
  lacksStamps?: boolean;
  /** The stamps to store with the files that were found. */
  stamps?(files: readonly FileState[]): FolderStamps;
}

/** What to look at. */
export interface SurveyRequest {
  settings: CacheHeader["settings"];
  /** The last state. */
  known: Pick<CacheIndex, "files" | "skipped">;
  /** Whether its metadata and facts may be relied on. */
  trusted: boolean;
  /** It is another work tree's, so no stamp will match and most hashes will. */
  isBorrowed: boolean;
  /** Only these files and folders are looked at; undefined for the whole project. */
  within: ReadonlySet<string> | undefined;
  /** These are hashed whatever their metadata says. */
  rehash: ReadonlySet<string>;
  /** The file that is about to be written, which is no part of the map. */
  output: string | undefined;
  /** Lists the project in place of a plain walk. */
  look?: Look | undefined;
}

/** The project as it is now. */
export interface Survey {
  /** The last state's files. Those that have not changed are among `files` themselves. */
  known: readonly FileState[];
  files: readonly FileState[];
  skipped: Skipped[];
  /** The facts of the files whose cached ones are out of date. They arrive while the caller goes on. */
  facts: Map<string, Parsed | Promise<Parsed>>;
  parsed: number;
  /** Whether metadata has moved enough to be worth storing, even if no content has. */
  restamped: boolean;
}

// A file that was as new as its record is hashed on every run until a write records it as settled.
const RACY_FILES_WORTH_A_WRITE = 100;

/** A smaller project is walked many times over before a write has paid for itself. */
const FILES_WORTH_STAMPS = 500;

/** Surveys a project. */
export async function survey({ project, analyser, parsers }: Reading, request: SurveyRequest): Promise<Survey> {
  const { hasFacts, languageOf, mayBeScript, roleOf } = analyser.languages;
  const { known, trusted, isBorrowed, within, rehash, settings } = request;
  const now = Date.now();
  const inScope = (path: string): boolean => within === undefined || isCovered(within, path);
  const looked = within ? rowsWithin(known.files, within) : known.files;
  const recorded = new Map<string, FileState>();
  for (const file of looked) recorded.set(file.path, file);
  const observer: Observer = {
    found(path) {
      // Not for any new file: a map of ours is never recorded, and would start a parser on every run.
      const isNewSource = !recorded.has(path) && roleOf(path) === "source";
      if (isNewSource && !nameProblem(path, settings.strict_names)) parsers.warm(path);
    },
  };

  // A file's folder must be watched before its metadata is taken.
  const listing = request.look?.list(observer) ?? listProject(project, within, observer);
  const suspects = new Set<FileState>();
  for (const file of trusted && !isBorrowed ? looked : []) {
    const stamp = currentStamp(`${project.root}/${file.path}`, now);
    if (stamp && provesUnchanged(file.stamp, stamp) && !isCovered(rehash, file.path)) continue;
    suspects.add(file);
    if (stamp && !sameMetadata(file.stamp, stamp) && hasFacts(file.path)) parsers.warm(file.path);
  }
  const files: FileState[] = [];
  const result: Survey = {
    known: known.files,
    files,
    skipped: listing.skipped.filter(({ reason }) => reason !== SECRET_FILE),
    facts: new Map(),
    parsed: 0,
    restamped: false,
  };
  const advance = startProgress("Mapping", listing.files.length);
  let settled = 0;
  for (const path of listing.files) {
    advance();
    const old = recorded.get(path);
    if (path === request.output) continue;
    if (old && trusted && !isBorrowed && !suspects.has(old)) {
      files.push(old);
      continue;
    }
    const reason = nameProblem(path, settings.strict_names);
    if (reason) {
      result.skipped.push({ path, reason });
      continue;
    }
    let source: ReturnType<typeof readSource>;
    try {
      source = readSource(
        `${project.root}/${path}`,
        languageOf(path) || mayBeScript(path) ? settings.max_parse_bytes : 0,
      );
    } catch (error) {
      if (!isGone(error)) result.skipped.push(unreadable("file", path, error));
    }
    if (!source) continue;
    const { stamp, hash, bytes } = source;
    const same = old?.hash === hash;
    files.push({ path, hash, stamp, updatedAt: same ? old.updatedAt : now });
    if (same && !sameMetadata(old.stamp, stamp)) result.restamped = true;
    if (same && old.stamp.racy && !stamp.racy) settled++;
    if (same && trusted) continue;
    if (!hasFacts(path, bytes)) result.facts.set(path, NO_FACTS);
    else if (!bytes) result.facts.set(path, tooLarge(settings.max_parse_bytes));
    else {
      result.facts.set(path, parsers.parse(path, bytes));
      result.parsed++;
      if (parsers.full) await parsers.room();
    }
  }

  // What was not looked at stays as it was, and so does what cannot be read: neither is a deletion.
  const hidden = unreadablePaths(result.skipped);
  if (trusted && (within || hidden.size > 0)) {
    const replaced = [...looked].filter(({ path }) => !isCovered(hidden, path)).sort(byPath);
    const changes = differingRows(replaced, files);
    result.files = changes.length === 0 ? known.files : withChanges(known.files, changes);
    const reported = new Set(result.skipped.map(({ path }) => path));
    result.skipped.push(...known.skipped.filter(({ path }) => !inScope(path) && !reported.has(path)));
  }
  result.skipped.sort(byPath);
  result.restamped ||= settled >= RACY_FILES_WORTH_A_WRITE;
  result.restamped ||= request.look?.lacksStamps === true && files.length >= FILES_WORTH_STAMPS;
  return result;
}
