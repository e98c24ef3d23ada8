// Stores the whole programs of a question that reads many files, so that the next need not parse them.
import { ProgramStore } from "../../analysis/io/program-store.ts";
import { unlessThrown } from "../../base/failure.ts";
import type { Project } from "../../base/io/project.ts";
import { writeAtomically } from "../../base/io/write.ts";
import type { Sources } from "../../model/sources.ts";
import type { Inspected } from "../access/code.ts";

/** Lowering this many files costs about as much as reading the store, so a question about one route does without it. */
const FILES_BEFORE_STORE = 12;

/** Runs `work` with the store. Programs are kept by content, so the last of two writers may simply win. */
export async function withWholePrograms<Result>(
  project: Project,
  sources: Sources,
  work: (stored: NonNullable<Inspected["stored"]>) => Promise<Result>,
): Promise<Result> {
  const store = new ProgramStore(project, { whole: true });
  let asked = 0;
  const result = await work((path, lower) => {
    const file = ++asked > FILES_BEFORE_STORE ? sources.byPath.get(path) : undefined;
    return file ? store.programOf(file, lower) : lower();
  });
  // The answer stands even if the state folder cannot be written to.
  unlessThrown(() => writeAtomically(...store.writes(sources)));
  return result;
}
