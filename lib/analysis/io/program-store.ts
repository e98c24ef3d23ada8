// The programs that the map was evaluated from, by content hash, and beside them the whole programs that access and tables
// were worked out from. They hold the source's literals, so the files are private.

import { join } from "node:path";
import { codeVersion } from "../../base/io/code-version.ts";
import { sha256 } from "../../base/io/digest.ts";
import type { Project } from "../../base/io/project.ts";
import { readIfPresent } from "../../base/io/read.ts";
import { isOwn, statusOf } from "../../base/io/safe-path.ts";
import { isSealed, sealFor } from "../../base/io/trust.ts";
import type { FileWrite } from "../../base/io/write.ts";
import { type Program, type Programs, programKey } from "../../model/program.ts";
import type { SourceFile, Sources } from "../../model/sources.ts";
import { cacheSettings } from "../../patch/io/baseline.ts";
import { readSource } from "../../patch/io/read-source.ts";
import { joinProgram } from "../link/bodies.ts";
import type { ParserPool } from "./parser-pool.ts";
import { type PackedPrograms, packProgram, programsOf, type ReadBytes, unpack } from "./programs.ts";

const FORMAT = 2;

/** What the seal vouches for: these programs, as this code lowered them. */
function sealed(body: Uint8Array | string): string {
  return `${codeVersion()} ${sha256(body)}`;
}

/** A project's stored programs. The file is read when the first is asked for, and any flaw in it only empties it. */
export class ProgramStore {
  readonly #project: Project;
  readonly #path: string;
  #packed: PackedPrograms | undefined;
  /** The keys that the file holds. */
  #stored = "";

  /** With `empty`, the file is not relied on. Whole programs have a file of their own, so that no update reads them. */
  constructor(project: Project, { empty = false, whole = false } = {}) {
    this.#project = project;
    this.#path = join(project.stateDir, whole ? "whole-programs" : "programs");
    this.#packed = empty ? new Map() : undefined;
  }

  #read(): PackedPrograms {
    const status = statusOf(this.#path);
    const bytes = (status?.isFile() && isOwn(status) && readIfPresent(this.#path)) || Buffer.alloc(0);
    const body = bytes.subarray(bytes.indexOf(10) + 1);
    const [format, seal = ""] = bytes.toString("latin1", 0, bytes.length - body.length - 1).split(" ");
    const isSound = format === `${FORMAT}` && isSealed(this.#project, sealed(body), seal);
    const packed: PackedPrograms = new Map(isSound ? JSON.parse(body.toString()) : []);
    this.#stored = [...packed.keys()].join();
    return packed;
  }

  /** The programs of a version of the project. `overlay` has the files whose bytes are not those on disk. */
  programs(sources: Sources, parsers: ParserPool, overlay?: ReadonlyMap<string, Uint8Array | null>): Programs {
    const limit = cacheSettings(this.#project, undefined).max_parse_bytes;
    const read: ReadBytes = ({ path, hash }) => {
      const given = overlay?.get(path);
      if (given) return given.length <= limit ? { bytes: given, isCurrent: true } : undefined;
      try {
        const source = readSource(`${this.#project.root}/${path}`, limit);
        return source?.bytes && { bytes: source.bytes, isCurrent: source.hash === hash };
      } catch {
        return undefined;
      }
    };
    return programsOf(sources, parsers, read, () => (this.#packed ??= this.#read()));
  }

  /** A file's stored program, or else the one that `lower` gives, which is then added. */
  programOf(file: SourceFile, lower: () => Program): Program {
    this.#packed ??= this.#read();
    const line = this.#packed.get(programKey(file));
    if (line !== undefined) return joinProgram(unpack(line), new Set());
    const program = lower();
    this.#packed.set(programKey(file), packProgram(program));
    return program;
  }

  /** The write that stores the programs of these files and drops the others; none if that changes nothing. */
  writes({ byPath }: Sources): FileWrite[] {
    const packed = this.#packed;
    if (!packed) return [];
    for (const key of packed.keys()) {
      const file = byPath.get(key.slice(key.indexOf(" ") + 1));
      if (!file || programKey(file) !== key) packed.delete(key);
    }
    const keys = [...packed.keys()].join();
    if (keys === this.#stored && (keys !== "" || !statusOf(this.#path))) return [];
    this.#stored = keys;
    const body = JSON.stringify([...packed]);
    return [{ path: this.#path, content: `${FORMAT} ${sealFor(this.#project, sealed(body))}\n${body}`, mode: 0o600 }];
  }
}
