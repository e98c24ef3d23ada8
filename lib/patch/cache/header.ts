// The front of the cache file: all that is needed to learn that nothing has changed.
//
// The file is one JSON object, cut into lines that parse separately. Tabs separate the rows within a line.
//   1      format, checksum (SHA-256 of the later lines), seal
//   2      the header
//   3      skipped, files
//   4      outlines, links
//   5      sections
//   later  wiring, a line for each file
import { isProjectPath } from "../../base/files/paths.ts";
import type { Skipped } from "../../base/files/skipped.ts";
import type { ProjectMap } from "../../model/project-map.ts";
import type { Layout } from "../../render/update-markdown.ts";
import type { FileState, Snapshot } from "../snapshot.ts";

/** The format that this release writes. */
export const CACHE_FORMAT = 1;

/** What proves, with the files' own stamps, that a walk would list the same files. */
export interface FolderStamps {
  /** A digest of all that decides the listing from outside the project's folders. */
  view: string;
  /** The same by the stamp of git's index. While it holds, so does `view`. */
  quickView?: string | undefined;
  /** Of each folder that was read, and each ignore file. */
  stamps: [path: string, stamp: string][];
  /** What no stamp vouches for, and is always looked at. */
  unsure: string[];
}

/** The cache's second line. */
export interface CacheHeader {
  version: number;
  generated_at: string;
  project_name: string;
  project_path: string;
  /** The version of the code that made it. Early releases counted 1 and 2. */
  extractor: string | number;
  /** The settings that decide which files are in the map, and which are parsed. */
  settings: { exclude: string[]; strict_names: boolean; max_parse_bytes: number };
  /** Digests of the options and the text of the last document, and the parts of the map that have changed since. */
  rendered: { options: string; document: string; layout?: Layout | undefined; stale?: (keyof ProjectMap)[] } | null;
  /** Absent after an update that did not go by them. */
  folders?: FolderStamps | undefined;
}

/** A cache whose checksum holds. The lines that most runs do not need stay bytes. */
export interface CacheIndex {
  header: CacheHeader;
  skipped: readonly Skipped[];
  files: readonly FileState[];
  /** The lines after the header. A cache that this process made has its `snapshot`, and no lines until it is stored. */
  lines(): Buffer;
  /** Any other has it once it has been decoded. */
  snapshot?: Snapshot;
}

/** A file's state as it is stored. */
export type FileRow = [
  path: string,
  hash: string,
  size: number,
  mtime: number,
  ctime: number,
  inode: number,
  racy: 0 | 1,
  updatedAt: number,
];

/** What a cache file turned out to be. */
export type CacheReading =
  | { state: "whole"; index: CacheIndex; checksum: string; seal: string }
  | { state: "newer"; format: number }
  | { state: "damaged"; version: number };

/** The first line of a cache, which vouches for all the bytes after it. Early releases wrote no seal. */
export function openingLine(checksum: string, seal: string | undefined): string {
  return `${JSON.stringify({ format: CACHE_FORMAT, checksum: `sha256:${checksum}`, seal }).slice(0, -1)},\n`;
}

/** Parses the first of some lines, each a run of `"key":value,`, and returns the others too. */
function takeLine<Fields>(lines: Buffer): [Fields, Buffer] {
  const end = lines.indexOf(10);
  return [JSON.parse(`{${lines.toString("utf8", 0, end - 1)}}`) as Fields, lines.subarray(end + 1)];
}

// Fifteen digits: such a number can be raised exactly, and is a time that `Date` can hold.
const LARGEST_NUMBER = 1e15;

function isNumber(value: unknown): value is number {
  return Number.isInteger(value) && Math.abs(Number(value)) < LARGEST_NUMBER;
}

function isVersion(value: unknown): value is number {
  return isNumber(value) && value > 0;
}

/** A checksum is no signature, and these paths are about to be looked up on disk. */
function readIndex(body: Buffer): CacheIndex {
  const [header, lines] = takeLine<CacheHeader>(body);
  const [{ skipped, files: rows }] = takeLine<{ skipped: Skipped[]; files: FileRow[] }>(lines);
  const { stamps = [], unsure = [] } = header.folders ?? {};
  const files: FileState[] = [];
  const paths = [...unsure, ...skipped.map(({ path }) => path)];
  let isSound = isVersion(header.version) && skipped.every(({ reason }) => typeof reason === "string");
  let previous = "";
  for (const row of rows) {
    const path = row[0];
    isSound &&= previous < path && typeof row[1] === "string" && isNumber(row[7]);
    previous = path;
    paths.push(path);
    const stamp = { size: row[2], mtime: row[3], ctime: row[4], inode: row[5], racy: row[6] === 1 };
    files.push({ path, hash: row[1], stamp, updatedAt: row[7] });
  }
  for (const row of stamps) if (row[0] !== "") paths.push(row[0]);
  // Joined, they are one path, which is in its normal form only if each of them is.
  isSound &&= paths.every((path) => typeof path === "string") && isProjectPath(["root", ...paths].join("/"));
  if (!isSound) throw new TypeError("The index has the wrong shape.");
  return { header, skipped, files, lines: () => lines };
}

/** Reads a cache file's bytes. A newer release may lay them out as it likes, so long as `format` is near the top or they are JSON. */
export function readCache(bytes: Buffer, digest: (bytes: Uint8Array) => string): CacheReading {
  const body = bytes.subarray(bytes.indexOf(10) + 1);
  let top: { format?: unknown; version?: unknown } = {};
  try {
    const [opening, checksum] = [bytes.toString("latin1", 0, bytes.length - body.length), digest(body)];
    const seal = /"seal":"([\w:]*)"/.exec(opening)?.[1];
    if (opening === openingLine(checksum, seal))
      return { state: "whole", index: readIndex(body), checksum, seal: seal ?? "" };
    top = { ...JSON.parse(bytes.toString()) };
  } catch {
    const numberAt = (key: string): number =>
      Number(new RegExp(`"${key}":\\s*(\\d+)`).exec(bytes.toString("latin1", 0, 400))?.[1]);
    top = { format: numberAt("format"), version: numberAt("version") };
  }
  if (typeof top.format === "number" && top.format > CACHE_FORMAT) return { state: "newer", format: top.format };
  return { state: "damaged", version: isVersion(top.version) ? top.version : 0 };
}
