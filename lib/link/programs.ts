// Evaluates a project's programs.
import { runModule } from "./evaluate/load.ts";
import { bounded, createMachine } from "./evaluate/machine.ts";
import type { Findings } from "./link.ts";
import type { Modules } from "./modules/modules.ts";
import type { Sources } from "./sources.ts";

/** The routes and models that code builds. */
export function findInPrograms(sources: Sources, modules: Modules, entries: readonly string[]): Findings {
  const machine = createMachine(sources, modules);
  for (const file of entries) bounded(machine, file, () => runModule(machine, file));
  return { routes: [], pages: [], models: [], gaps: machine.gaps };
}
