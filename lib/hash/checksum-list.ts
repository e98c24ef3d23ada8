// Checksum lists in the two layouts of GNU sha256sum and md5sum.
import { Failure } from "../base/failure.ts";
import type { FileRecord } from "./file-record.ts";

// The first algorithm of a length is the one that an untagged digest is taken for.
const KINDS = [
  { algo: "sha256", tag: "SHA256", digits: 64 },
  { algo: "md5", tag: "MD5", digits: 32 },
  { algo: "blake3", tag: "BLAKE3", digits: 64 },
  { algo: "xxhash64", tag: "XXH64", digits: 16 },
] as const;

type Algo = (typeof KINDS)[number]["algo"];

/** One usable line. `path` is as the list spells it, and `hex` is in lower case. */
export interface Checksum {
  line: number;
  path: string;
  algo: Algo;
  hex: string;
}

/** A line that is no checksum, comment or blank. */
export interface BadLine {
  line: number;
  problem: string;
}

const ESCAPED: Readonly<Record<string, string>> = { "\\": "\\\\", "\n": "\\n", "\r": "\\r" };
const UNESCAPED = new Map(Object.entries(ESCAPED).map(([char, escaped]) => [escaped, char]));
const PLAIN = /^(?<hex>[\da-f]{8,})[ \t][ *]?(?<name>.+)$/is;
const TAGGED = /^(?<tag>[a-z][\w-]{1,15}) ?\((?<name>.+)\) ?= ?(?<hex>[\da-f]+)[ \t]*$/is;

/** The list for some files: `DIGEST  path`, or with `tagged`, `SHA256 (path) = DIGEST`. */
export function formatChecksums(files: readonly Pick<FileRecord, "path" | "hash">[], tagged: boolean): string {
  const lines = files.map(({ path, hash }) => {
    const [algo, hex] = hash.split(":");
    // To coreutils a bare dash is standard input.
    const name = path === "-" ? "./-" : path.replace(/[\\\n\r]/g, (char) => ESCAPED[char] ?? char);
    const line = tagged ? `${KINDS.find((kind) => kind.algo === algo)?.tag} (${name}) = ${hex}` : `${hex}  ${name}`;
    return `${name.includes("\\") ? "\\" : ""}${line}\n`;
  });
  return lines.join("");
}

/** The checksum on a line, or what is wrong with it. */
function parseLine(text: string, untagged: Algo | undefined): Omit<Checksum, "line"> | string {
  const escaped = text.startsWith("\\");
  const body = escaped ? text.slice(1) : text;
  const { tag, name, hex } = (PLAIN.exec(body) ?? TAGGED.exec(body))?.groups ?? {};
  if (name === undefined || hex === undefined) return 'it is neither "DIGEST  path" nor "SHA256 (path) = DIGEST"';
  // OpenSSL 3 writes SHA2-256.
  const named = tag?.toUpperCase().replace(/^SHA2?-/, "SHA");
  const kind = KINDS.find((each) => {
    if (named) return each.tag === named;
    return untagged ? each.algo === untagged : each.digits === hex.length;
  });
  if (!kind) {
    const offered = KINDS.map((each) => each.tag).join(", ");
    return `${tag ?? `a digest of ${hex.length} digits`} is none of ${offered}`;
  }
  if (kind.digits !== hex.length) return `the digest has ${hex.length} digits, and ${kind.algo} has ${kind.digits}`;
  if (escaped && name.match(/\\.?/gs)?.some((pair) => !UNESCAPED.has(pair))) return "the path has an unknown escape";
  const path = escaped ? name.replace(/\\./g, (pair) => UNESCAPED.get(pair) ?? pair) : name;
  return { path, algo: kind.algo, hex: hex.toLowerCase() };
}

/** Reads a list. `untagged` is the algorithm of lines that name none; without it, the digest's length decides. */
export function parseChecksums(
  text: string,
  label: string,
  untagged?: Algo,
): { checksums: Checksum[]; badLines: BadLine[] } {
  if (text.includes("\0")) {
    throw new Failure("bad_input", `${label} holds NUL bytes, as UTF-16 does. Save it as UTF-8, one checksum a line.`);
  }
  const checksums: Checksum[] = [];
  const badLines: BadLine[] = [];
  for (const [index, raw] of text.split(/\r\n?|\n/).entries()) {
    const content = raw.trimStart();
    if (content === "" || /^[#;]/.test(content)) continue;
    const parsed = parseLine(content, untagged);
    if (typeof parsed === "string") badLines.push({ line: index + 1, problem: parsed });
    else checksums.push({ line: index + 1, ...parsed });
  }
  if (checksums.length > 0) return { checksums, badLines };
  const [first] = badLines;
  const why = first ? ` Line ${first.line}: ${first.problem}.` : "";
  throw new Failure("bad_input", `${label} holds no usable checksum.${why}`, first && { line: first.line });
}
