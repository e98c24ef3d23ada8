// Lowers files in the parser processes when the evaluator or a query asks for them.
import { sha256 } from "../../base/io/digest.ts";
import { timed } from "../../base/io/log.ts";
import { deno } from "../../base/io/runtime.ts";
import { decode } from "../../base/text.ts";
import { gapProgram, type Program, type ProgramParts, type Programs, programKey } from "../../model/program.ts";
import type { SourceFile, Sources } from "../../model/sources.ts";
import { splitProgram } from "../link/bodies.ts";
import type { ParserPool, Result } from "./parser-pool.ts";

/** Packed programs, each under its file's key. */
export type PackedPrograms = Map<string, string>;

// On Bun, loading node:zlib would be a fifth of a parser's start.
const zlib = (): typeof import("node:zlib") => process.getBuiltinModule("node:zlib");

/** A program as a line of text, about a fifth of the size of its JSON. */
export function packProgram(program: Program): string {
  const [text, options] = [splitProgram(program).join("\n"), { level: 1 }] as const;
  return Buffer.from(deno ? zlib().deflateRawSync(text, options) : Bun.deflateSync(text, options)).toString("base64");
}

/** The parts of a packed program. */
export function unpack(line: string): ProgramParts {
  const bytes = Buffer.from(line, "base64");
  return decode(deno ? zlib().inflateRawSync(bytes) : Bun.inflateSync(bytes)).split("\n");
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
  const fileAt = (path: string): SourceFile | undefined => {
    const file = sources.byPath.get(path);
    // A file that was not parsed has its gap already, and may have killed a parser.
    const isGap = file?.outline.gaps?.some(([, reason]) => reason.startsWith("not parsed"));
    return sources.languages.hasProgram(path) && !isGap ? file : undefined;
  };
  const stored = (file: SourceFile): ProgramParts | undefined => {
    const key = programKey(file);
    const line = packed().get(key) ?? parsers.lowered.get(key);
    return line === undefined ? undefined : keep(file, line, true);
  };
  const keep = (file: SourceFile, line: Result, isCurrent: boolean): ProgramParts => {
    const parts = typeof line === "string" ? unpack(line) : splitProgram(gapProgram(line.gap));
    if (typeof line === "string" && isCurrent) packed().set(programKey(file), line);
    programs.set(file.path, parts);
    return parts;
  };
  const lowerNow = (file: SourceFile): ProgramParts => {
    const source = read(file);
    const line = source ? parsers.runNow("program", file.path, source.bytes) : packProgram([]);
    return keep(file, line, source?.isCurrent === true);
  };
  const get = (path: string): ProgramParts => {
    const file = programs.has(path) ? undefined : fileAt(path);
    return file ? (stored(file) ?? lowerNow(file)) : (programs.get(path) ?? []);
  };
  const lowerAhead = async (file: SourceFile): Promise<void> => {
    const source = read(file);
    if (source) keep(file, await parsers.run("program", file.path, source.bytes), source.isCurrent);
  };
  const load = async (paths: readonly string[]): Promise<void> => {
    const files = paths
      .flatMap((path) => fileAt(path) ?? [])
      .filter((file) => !programs.has(file.path) && !stored(file));
    if (files.length > 0) await timed(`  lower ${files.length} files`, () => Promise.all(files.map(lowerAhead)));
  };
  return { get, load, digest: sha256 };
}
