// The linker's view of a project: every file's cached facts, and nothing else.
import type { Outline, Wiring } from "./facts.ts";

/** One file's facts. `wiring` stays JSON text until something needs it. */
export interface SourceFile {
  path: string;
  outline: Outline;
  wiring: string;
}

/** All files of a project. */
export interface Sources {
  /** Sorted by path. */
  files: readonly SourceFile[];
  byPath: ReadonlyMap<string, SourceFile>;
  wiringOf(path: string): Wiring;
}

/** Indexes sorted files. */
export function sourcesOf(files: readonly SourceFile[]): Sources {
  const byPath = new Map<string, SourceFile>();
  for (const file of files) byPath.set(file.path, file);
  const parsed = new Map<string, Wiring>();
  const wiringOf = (path: string): Wiring => {
    const wiring = parsed.get(path) ?? (JSON.parse(byPath.get(path)?.wiring ?? "{}") as Wiring);
    parsed.set(path, wiring);
    return wiring;
  };
  return { files, byPath, wiringOf };
}

/** The same sources, noting in `reads` each file whose wiring is asked for. */
export function recording(sources: Sources, reads: Set<string>): Sources {
  return {
    ...sources,
    wiringOf(path) {
      reads.add(path);
      return sources.wiringOf(path);
    },
  };
}
