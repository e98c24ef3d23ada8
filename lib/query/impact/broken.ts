// The imports of names that their module does not have.
import type { Site } from "../../model/project-map.ts";
import { membersOf } from "../symbols/members.ts";
import type { Uses } from "../symbols/uses.ts";
import { is } from "../symbols/values.ts";

/** An import of `name` from the specifier `from`, which gives no such name, or is no file any more. */
export interface BrokenImport extends Site {
  name: string;
  from: string;
}

/**
 * The broken imports and re-exports of some files. With `isGone`, also those from the missing modules that it accepts.
 * Only those that `isAsked` accepts are resolved.
 */
export function brokenImports(
  { resolver }: Uses,
  paths: Iterable<string>,
  isGone: (file: string, specifier: string) => boolean = () => false,
  isAsked: (file: string, specifier: string, name: string) => boolean = () => true,
): BrokenImport[] {
  return [...new Set(paths)].flatMap((path) => {
    const file = resolver.file(path);
    const bindings = [...(file?.head.imports ?? []), ...(file?.head.exports ?? [])];
    return bindings.flatMap(({ term, line }): BrokenImport[] => {
      if (!file || typeof term !== "object") return [];
      const [holder, name] = term[0] === "get" ? [term[1], term[2]] : [term, "*"];
      if (typeof holder !== "object" || holder[0] !== "import" || !isAsked(path, holder[1], name)) return [];
      const [module] = resolver.evaluate(holder, { file, at: undefined });
      if (!is("module", module)) return [];
      const isBroken =
        module.paths.length === 0
          ? isGone(path, holder[1])
          : name !== "*" && membersOf(resolver, module, name).length === 0;
      return isBroken ? [{ file: path, line, name, from: holder[1] }] : [];
    });
  });
}
