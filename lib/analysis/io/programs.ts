// Lowers files in the parser processes when the evaluator or a query asks for them.
import { sha256 } from "../../base/io/digest.ts";
import { timed } from "../../base/io/log.ts";
import { gapProgram, type Program, type ProgramParts, type Programs, programKey } from "../../model/program.ts";
import type { SourceFile, Sources } from "../../model/sources.ts";
import { splitProgram } from "../link/bodies.ts";
import type { ParserPool } from "./parser-pool.ts";

/** Packed programs, each under its file's key. */
export type PackedPrograms = Map<string, string>;

// Most parser processes lower nothing, and loading this would be a fifth of their start.
const zlib = (): typeof import("node:zlib") => process.getBuiltinModule("node:zlib");

/** A program as a line of text, about a fifth of the size of its JSON. */
export function packProgram(program: Program): string {
  return zlib().deflateRawSync(splitProgram(program).join("\n"), { level: 1 }).toString("base64");
}

/** Gives a file's bytes, and whether they are still those of its hash. Undefined if it is too large or gone. */
export type ReadBytes = (file: SourceFile) => { bytes: Uint8Array; isCurrent: boolean } | undefined;

/** The programs of a project. Those that are lowered here are added to `packed`, which is asked for on first use. */
export function programsOf(
  sources: Sources,
  parsers: ParserPool,
  read: ReadBytes,
  packed: () => PackedPrograms,
): Programs {
  const programs = new Map<string, ProgramParts>();
  const unpack = (line: string): ProgramParts =>
    zlib().inflateRawSync(Buffer.from(line, "base64")).toString().split("\n");
  const fileAt = (path: string): SourceFile | undefined => {
    const file = sources.byPath.get(path);
    // A file that was not parsed has its gap already, and may have killed a parser.
    const isGap = file?.outline.gaps?.some(([, reason]) => reason.startsWith("not parsed"));
    return sources.languages.hasProgram(path) && !isGap ? file : undefined;
  };
  const get = (path: string): ProgramParts | undefined => {
    const file = fileAt(path);
    if (!file) return [];
    if (programs.has(path)) return programs.get(path);
    const key = programKey(file);
    const line = packed().get(key) ?? parsers.lowered.get(key);
    if (line === undefined) return undefined;
    packed().set(key, line);
    programs.set(path, unpack(line));
    return programs.get(path);
  };
  const lower = async (file: SourceFile): Promise<void> => {
    const source = read(file);
    const line = source ? await parsers.run("program", file.path, source.bytes) : packProgram([]);
    programs.set(file.path, typeof line === "string" ? unpack(line) : splitProgram(gapProgram(line.gap)));
    if (typeof line === "string" && source?.isCurrent) packed().set(programKey(file), line);
  };
  const load = async (paths: readonly string[]): Promise<void> => {
    const files = paths.flatMap((path) => (get(path) ? [] : (fileAt(path) ?? [])));
    if (files.length > 0) await timed(`  lower ${files.length} files`, () => Promise.all(files.map(lower)));
  };
  return { get, load, digest: sha256 };
}
