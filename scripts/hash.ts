// `hash`: lists and hashes the project's files, or those named; writes and verifies checksum lists.
import { causeOf, Failure } from "../lib/base/failure.ts";
import { byPath } from "../lib/base/files/paths.ts";
import { isGone, type Skipped, unreadable } from "../lib/base/files/skipped.ts";
import { refuseTogether } from "../lib/base/input/flags.ts";
import { defineCommand, type Main } from "../lib/base/io/command.ts";
import { ALGORITHMS, type Algorithm, digestFile, loadHasher } from "../lib/base/io/digest.ts";
import { EXCLUDE_FLAG, NUL_FLAG, projectOptions, readRequest } from "../lib/base/io/input.ts";
import { startProgress } from "../lib/base/io/log.ts";
import { openProject, type Project, type ProjectOptions } from "../lib/base/io/project.ts";
import { inaccessible } from "../lib/base/io/read.ts";
import { count, printable } from "../lib/base/text.ts";
import { type FileRecord, fileRecord } from "../lib/hash/file-record.ts";
import { selectFiles } from "../lib/hash/io/select.ts";
import { listProject } from "../lib/hash/io/walk.ts";

/** What to hash. Without `paths`, the whole project. */
export interface HashOptions extends ProjectOptions {
  paths?: readonly string[] | undefined;
  algo?: Algorithm | undefined;
}

/** The result of `hash`. */
export type HashData = Project["carried"] & { scope: "all" | "listed"; files: FileRecord[]; skipped: Skipped[] };

/** Hashes files. One that was named and cannot be read fails the call; any other is reported in `skipped`. */
export async function hash(options: HashOptions = {}): Promise<HashData> {
  const { paths, algo = "sha256" } = options;
  const project = await openProject(options);
  const selection = paths && (await selectFiles(project, paths));
  const { files: listed, skipped } = selection ?? listProject(project);
  const hasher = await loadHasher(algo);
  const advance = startProgress("Hashing", listed.length);
  const files: FileRecord[] = [];
  for (const path of listed) {
    try {
      const { hex, stamp } = digestFile(`${project.root}/${path}`, hasher);
      files.push(fileRecord(path, stamp, `${algo}:${hex}`));
    } catch (error) {
      if (selection?.named.has(path)) throw inaccessible(path, causeOf(error));
      if (!isGone(error)) skipped.push(unreadable("file", path, error));
    }
    advance();
  }
  return { ...project.carried, scope: paths ? "listed" : "all", files, skipped: skipped.sort(byPath) };
}

function summarize({ scope, files, skipped }: HashData): string {
  return [
    ...(scope === "listed" ? files.slice(0, 20).map((file) => `${file.hash}  ${printable(file.path)}`) : []),
    ...skipped.map(({ path, reason }) => `skipped ${printable(path)}: ${reason}`),
    `${count(files.length, "file")} hashed. Add --raw or --json for the whole list.`,
  ].join("\n");
}

/** The command. */
export const main: Main = defineCommand({
  name: "hash",
  description: "Lists and hashes the project's files, or those named. Writes and verifies checksum lists.",
  usage: ["[PATH | FOLDER | GLOB | -]... [--raw [--tag]]", "--check LIST"],
  examples: [
    'freshmap hash "src/**/*.ts" --algo blake3',
    "freshmap hash | freshmap patch | freshmap render",
    "freshmap hash --raw > SHA256SUMS",
    "freshmap hash --check SHA256SUMS",
  ],
  flags: {
    algo: { type: "string", choices: ALGORITHMS, help: "The algorithm (default: sha256)" },
    raw: { type: "boolean", help: "Print a checksum list, as sha256sum does" },
    tag: { type: "boolean", help: "With --raw: name the algorithm on each line" },
    check: { type: "string", value: "LIST", help: 'Verify a checksum list ("-" is standard input)' },
    ...EXCLUDE_FLAG,
    ...NUL_FLAG,
  },
  async run(invocation) {
    const { flags, operands } = invocation;
    refuseTogether(flags, "check", ["raw", "tag", "exclude", "null"]);
    if (flags.tag && !flags.raw) throw new Failure("usage", "--tag is a layout of --raw. Give both.");
    if (flags.check !== undefined) {
      if (operands.length > 0) throw new Failure("usage", "--check takes one list, and no other path.");
      const { verifyChecksums } = await import("../lib/hash/io/checksums.ts");
      const data = await verifyChecksums({ ...projectOptions(flags), list: flags.check, algo: flags.algo });
      return { data, summary: () => `${count(data.counts.ok, "file")} ok.` };
    }
    const { project, named, piped } = await readRequest(invocation, false);
    const fromPipe = piped.scope === "all" ? undefined : (piped.files ?? piped.changed_files);
    const paths = named.length > 0 || fromPipe ? [...named, ...(fromPipe ?? [])] : undefined;
    const data = await hash({ ...project, paths, algo: flags.algo });
    const raw = flags.raw
      ? await (await import("../lib/hash/io/checksums.ts")).checksumList(data, !!flags.tag)
      : undefined;
    return { data, raw, summary: () => summarize(data) };
  },
});

if (import.meta.main) process.exit(await main(process.argv.slice(2)));
