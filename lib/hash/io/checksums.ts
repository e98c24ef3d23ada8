// Writes a checksum list of the project's files, and verifies the files that one names.
import { fstatSync } from "node:fs";
import { join } from "node:path";
import { causeOf, Failure, quote } from "../../base/failure.ts";
import type { Skipped } from "../../base/files/skipped.ts";
import { MAX_INPUT_BYTES } from "../../base/input/limits.ts";
import { type Algorithm, digestFile, type Hasher, loadHasher } from "../../base/io/digest.ts";
import { log, startProgress } from "../../base/io/log.ts";
import { openProject, type Project, type ProjectOptions } from "../../base/io/project.ts";
import { readDocument } from "../../base/io/read.ts";
import { statusOf } from "../../base/io/safe-path.ts";
import { readStdin } from "../../base/io/stdio.ts";
import { count, decode } from "../../base/text.ts";
import { type BadLine, type Checksum, formatChecksums, parseChecksums } from "../checksum-list.ts";
import type { FileRecord } from "../file-record.ts";
import { locate } from "./select.ts";

/** What became of one line's file. A `missing` one, which may also be unreadable, has a `reason` and no `hash`. */
export interface CheckedFile {
  path: string;
  status: "ok" | "changed" | "missing";
  expected: string;
  hash?: string;
  reason?: string;
}

/** The result of `hash --check`. It is in the failure's details too. */
export type CheckData = Project["carried"] & {
  scope: "listed";
  files: CheckedFile[];
  counts: Record<CheckedFile["status"], number>;
  bad_lines: BadLine[];
};

const NAMED_IN_MESSAGE = 20;

/** The list that `hash --raw` prints. A list has no place for what was skipped, so that is logged. */
export async function checksumList(
  { root, files, skipped }: { root: string; files: FileRecord[]; skipped: Skipped[] },
  tagged: boolean,
): Promise<string> {
  for (const { path, reason } of skipped) await log("warn", `${path} is not in the list: ${reason}`);
  // After `> SHA256SUMS` the list is itself a file of the project, and could never match its own line.
  const output = fstatSync(1);
  const isOutput = ({ path, size }: FileRecord): boolean => {
    const status = output.isFile() && size === output.size ? statusOf(join(root, path)) : undefined;
    return status?.ino === output.ino && status.dev === output.dev;
  };
  const listed = files.filter((file) => !isOutput(file));
  return formatChecksums(listed, tagged);
}

/** Unless a file has that very name, a backslash is a Windows folder separator and a final space is a slip. */
function pathOf(root: string, { path, line }: Checksum, label: string): string {
  try {
    const literal = locate(root, path);
    if (statusOf(join(root, literal))) return literal;
    const tidied = locate(root, path.trimEnd().replaceAll("\\", "/"));
    return statusOf(join(root, tidied))?.isFile() ? tidied : literal;
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    throw new Failure(error.code, `${label}, line ${line}: ${error.message}`, { ...error.details, line });
  }
}

function checkFile(root: string, path: string, { algo, hex }: Checksum, hasher: Hasher): CheckedFile {
  const expected = `${algo}:${hex}`;
  try {
    const hash = `${algo}:${digestFile(join(root, path), hasher).hex}`;
    return { path, status: hash === expected ? "ok" : "changed", expected, hash };
  } catch (error) {
    return { path, status: "missing", expected, reason: causeOf(error) };
  }
}

function hintsFor(failed: CheckedFile[], { files }: CheckData, algo: Algorithm | undefined): string[] {
  const hints: string[] = [];
  if (!algo && files.every(({ status, expected }) => status === "changed" && expected.startsWith("sha256:"))) {
    hints.push("If the list holds BLAKE3 digests, add --algo blake3.");
  }
  if (files.every(({ status }) => status === "missing")) hints.push("Its paths are taken from the root: see --root.");
  if (failed.some(({ path }) => path.includes("\uFFFD"))) hints.push("The list is not UTF-8. Save it as UTF-8.");
  return hints;
}

function failureOf(data: CheckData, label: string, algo: Algorithm | undefined): Failure | undefined {
  const failed = data.files.filter(({ status }) => status !== "ok");
  const lines = failed.map(({ path, status, reason }) => `${quote(path)} ${status}${reason ? ` (${reason})` : ""}`);
  const problems = [...lines, ...data.bad_lines.map(({ line, problem }) => `line ${line} is unusable (${problem})`)];
  if (problems.length === 0) return undefined;
  const rest = problems.splice(NAMED_IN_MESSAGE).length;
  if (rest > 0) problems.push(`and ${rest} more`);
  const tally = `${data.counts.ok} of ${count(data.files.length, "file")} ok.`;
  const message = [`${label} does not verify: ${problems.join(", ")}.`, tally, ...hintsFor(failed, data, algo)];
  return new Failure(failed.length > 0 ? "checksum_mismatch" : "bad_input", message.join(" "), data);
}

/** Verifies the list in a file, or on standard input for `-`. It fails unless every line is usable and matches. */
export async function verifyChecksums(
  options: ProjectOptions & { list: string; algo?: Algorithm | undefined },
): Promise<CheckData> {
  const { list, algo } = options;
  const { root, carried } = await openProject(options);
  const label = list === "-" ? "Standard input" : quote(list);
  const text = list === "-" ? decode(readStdin()) : readDocument(list, MAX_INPUT_BYTES);
  const { checksums, badLines } = parseChecksums(text, label, algo);
  const data: CheckData = {
    ...carried,
    scope: "listed",
    files: [],
    counts: { ok: 0, changed: 0, missing: 0 },
    bad_lines: badLines,
  };
  const hashers: Partial<Record<Algorithm, Hasher>> = {};
  const advance = startProgress("Checking", checksums.length);
  for (const checksum of checksums) {
    const hasher = hashers[checksum.algo] ?? (await loadHasher(checksum.algo));
    hashers[checksum.algo] = hasher;
    const file = checkFile(root, pathOf(root, checksum, label), checksum, hasher);
    data.files.push(file);
    data.counts[file.status]++;
    advance();
  }
  const failure = failureOf(data, label, algo);
  if (failure) throw failure;
  return data;
}
