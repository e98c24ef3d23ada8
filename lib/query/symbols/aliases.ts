// The other names that imports and exports give a symbol. References are found by name, so each must be looked up.
import type { Binding } from "../../model/symbols.ts";
import { lastName } from "../index/rows.ts";
import type { Declared, FileTable } from "./table.ts";
import type { Uses } from "./uses.ts";

/** A file's bindings that give a symbol, known there as `name`, another name. */
function renamings(uses: Uses, file: FileTable, name: string, target: Declared): Binding[] {
  const { imports = [], exports = [], definitions } = file.head;
  return [...imports, ...exports]
    .filter((binding) => binding.name !== name && lastName(binding.term, definitions) === name)
    .filter(({ term, line }) => uses.certaintyOf({ file, reference: { term, use: "call", line } }, target));
}

/** The files that may give a symbol, known as `name`, another name. */
function renamingFiles({ resolver }: Uses, name: string, target: Declared): readonly string[] {
  const { visibility } = resolver;
  if (!visibility.narrows(target, name)) return resolver.pathsWith("renames", name);
  return [...visibility.everywhere("renames", name), ...visibility.near("renames", name, target)].sort();
}

/** Each name of a symbol, its own included, with the only files that can use it by that name, if those are known. */
export function aliasesOf(uses: Uses, target: Declared): Map<string, Set<string> | undefined> {
  const { resolver } = uses;
  const aliases = new Map<string, Set<string> | undefined>([[target.definition.name, undefined]]);
  // Half of a project may import some `default`, so only the importers of the files that export this one are read.
  const homes = new Set([target.file.path]);
  const pending = new Set([target.definition.name]);
  for (const name of pending) {
    const near =
      name === "default" && new Set([...homes].flatMap((home) => [home, ...resolver.imports.importersOf(home)]));
    if (near) aliases.set(name, near);
    const paths = near ? resolver.pathsAmong("renames", name, near).sort() : renamingFiles(uses, name, target);
    for (const file of paths.flatMap((path) => resolver.file(path) ?? [])) {
      const { exports } = file.head;
      for (const binding of renamings(uses, file, name, target)) {
        const isPassedOn = !exports || exports.some((each) => each === binding || each.term === binding.name);
        const known = aliases.has(binding.name) ? aliases.get(binding.name) : new Set<string>();
        aliases.set(binding.name, isPassedOn ? undefined : known?.add(file.path));
        if (binding.name === "default" && !homes.has(file.path)) {
          homes.add(file.path);
          // It is looked up again, now among this file's importers too.
          pending.delete("default");
        }
        if (isPassedOn) pending.add(binding.name);
      }
    }
  }
  return aliases;
}
