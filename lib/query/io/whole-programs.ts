// Spares a question the parsing of files that an earlier one has read: in a store, and in a resident process's memory.
import { ProgramStore } from "../../analysis/io/program-store.ts";
import { unlessThrown } from "../../base/failure.ts";
import { Kept } from "../../base/io/kept.ts";
import type { Project } from "../../base/io/project.ts";
import { writeAtomically } from "../../base/io/write.ts";
import { memoized } from "../../base/memoized.ts";
import { programKey } from "../../model/program.ts";
import type { Sources } from "../../model/sources.ts";
import type { Inspected } from "../access/code.ts";
import { FileFlow } from "../access/file-flow.ts";

/** Lowering this many files costs about as much as reading the store, so a question about one route does without it. */
const FILES_BEFORE_STORE = 12;
/** Each edit adds the files that it changes. */
const MAX_FILES_KEPT = 2000;

const kept = new Kept<Map<string, FileFlow>>();

/**
 * Runs `work` with the store, which keeps the programs of `sources`. They are kept by content, so other versions of the
 * project can share them, and the last of two writers may simply win.
 */
export async function withWholePrograms<Result>(
  project: Project,
  sources: Sources,
  work: (stored: NonNullable<Inspected["stored"]>) => Promise<Result>,
): Promise<Result> {
  const store = new ProgramStore(project, { whole: true });
  const flows = kept.get(project.stateDir) ?? kept.set(project.stateDir, new Map());
  if (flows.size > MAX_FILES_KEPT) flows.clear();
  let asked = 0;
  const result = await work((file, lower) => {
    const make = (): FileFlow => new FileFlow(++asked > FILES_BEFORE_STORE ? store.programOf(file, lower) : lower());
    return memoized(make, flows)(programKey(file));
  });
  // The answer stands even if the state folder cannot be written to.
  unlessThrown(() => writeAtomically(...store.writes(sources)));
  return result;
}
