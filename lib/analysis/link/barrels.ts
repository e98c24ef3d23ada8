// Traces the names that are imported from a barrel to the files that declare them.

import type { Modules } from "../../model/modules.ts";
import type { Sources } from "../../model/sources.ts";
import { exportTables, type Hop } from "../resolve/exports.ts";

/** Whether a module exports names of another. Most do not, and need no tracing. */
export function isBarrel(sources: Sources, module: string): boolean {
  const { exports, stars } = sources.wiringOf(module);
  const passesOn = stars !== undefined || exports?.some((entry) => entry[3] !== undefined) === true;
  return passesOn || sources.languages.languageOf(module)?.isPackageIndex?.(module) === true;
}

/** Returns the function that gives the files which a name passes through on its way out of a barrel; for `*`, any name. */
export function tracer(sources: Sources, modules: Modules, barrel: string): (name: string) => Set<string> {
  const tableOf = exportTables({ wiringOf: sources.surfaceOf }, modules);
  return (wanted) => {
    const files = new Set<string>();
    const passed = new Set<Hop>();
    const pending = new Map<string, [module: string, name: string]>([["", [barrel, wanted]]]);
    for (const [module, name] of pending.values()) {
      files.add(module);
      const table = tableOf(module);
      const nested = table.named(name) ? undefined : modules.submodule(module, name);
      if (nested !== undefined) files.add(nested);
      for (const exported of name === "*" ? table.names.values() : [table.named(name)]) {
        if (!exported) continue;
        for (let hop: Hop | undefined = exported.via; hop && !passed.has(hop); hop = hop.previous) {
          passed.add(hop);
          files.add(hop.file);
        }
        const [, , imported, specifier] = exported.entry;
        const resolved = specifier === undefined ? [] : modules.resolve(exported.file, specifier);
        for (const next of typeof resolved === "number" ? [] : resolved) {
          pending.set(`${next}\0${imported}`, [next, imported]);
          // A package that imports one of its own modules.
          const own = next === module ? modules.submodule(next, imported) : undefined;
          if (own !== undefined) files.add(own);
        }
      }
    }
    return files;
  };
}
