// The stored form of a session: what its reader has seen, and where that content is kept.
import { isProjectPath } from "../base/files/paths.ts";
import type { Stamp } from "../base/files/stamp.ts";
import { MAX_FILE_BYTES } from "./limits.ts";

/** The number of this format. Every later one is JSON with a `format` field too. */
const SESSION_FORMAT = 1;

/** One file as the reader last saw it. */
export interface Entry {
  stamp: Stamp;
  /** SHA-256, in hex. */
  hex: string;
  /** The pack that holds the content, from `offset` on; "" if it is not kept. */
  pack: string;
  offset: number;
}

/** A session's entries by project path, and whether a forced sync has run. */
export interface SessionIndex {
  syncEvent: boolean;
  entries: Map<string, Entry>;
}

type Row = [
  path: string,
  hex: string,
  size: number,
  mtime: number,
  ctime: number,
  inode: number,
  racy: boolean,
  pack: string,
  offset: number,
];

type Digest = (text: string) => string;

const BODY_KEY = ',"session":';
const PACK_NAME = /^(?:[\da-f]{16}\.pack)?$/;

/** The text of an index. It carries a digest of its own body, so damage that leaves valid JSON is seen too. */
export function encodeIndex({ syncEvent, entries }: SessionIndex, sha256: Digest): string {
  const files: Row[] = [];
  entries.forEach(({ stamp, hex, pack, offset }, path) => {
    files.push([path, hex, stamp.size, stamp.mtime, stamp.ctime, stamp.inode, stamp.racy, pack, offset]);
  });
  const body = JSON.stringify({ sync_event: syncEvent, files });
  return `{"format":${SESSION_FORMAT},"sha256":"${sha256(body)}"${BODY_KEY}${body}}\n`;
}

function isCount(value: unknown): value is number {
  return Number.isSafeInteger(value) && (value as number) >= 0;
}

// A schema library would take longer to load and run than all the rest of a one-file call.
function isRow(row: unknown): row is Row {
  if (!Array.isArray(row)) return false;
  const [path, hex, size, mtime, ctime, inode, racy, pack, offset]: unknown[] = row;
  if (typeof path !== "string" || path.includes("\0") || !isProjectPath(path)) return false;
  if (typeof hex !== "string" || hex.length !== 64 || typeof racy !== "boolean") return false;
  if (typeof mtime !== "number" || typeof ctime !== "number" || typeof inode !== "number") return false;
  if (typeof pack !== "string" || !PACK_NAME.test(pack)) return false;
  return isCount(size) && isCount(offset) && (pack === "" || size <= MAX_FILE_BYTES);
}

/** Reads an index, which a cloned repository may have brought: no row can name a path outside the project. */
export function decodeIndex(text: string, sha256: Digest): SessionIndex | "newer" | "damaged" {
  let parsed: { format?: unknown; sha256?: unknown; session?: { sync_event?: unknown; files?: unknown } | null };
  try {
    parsed = JSON.parse(text) ?? {};
  } catch {
    return "damaged";
  }
  if (isCount(parsed.format) && parsed.format > SESSION_FORMAT) return "newer";
  const body = text.slice(text.indexOf(BODY_KEY) + BODY_KEY.length, text.lastIndexOf("}"));
  if (parsed.format !== SESSION_FORMAT || parsed.sha256 !== sha256(body)) return "damaged";
  const { sync_event: syncEvent, files } = parsed.session ?? {};
  if (typeof syncEvent !== "boolean" || !Array.isArray(files) || !files.every(isRow)) return "damaged";
  const entries = new Map<string, Entry>();
  for (const [path, hex, size, mtime, ctime, inode, racy, pack, offset] of files) {
    entries.set(path, { stamp: { size, mtime, ctime, inode, racy }, hex, pack, offset });
  }
  return { syncEvent, entries };
}
