// A module's import declarations.
import type { ImportSpecifier } from "@swc/core";
import type { Import, ImportedName } from "../../model/facts.ts";
import type { Script } from "./syntax.ts";

function nameOf(specifier: ImportSpecifier): ImportedName {
  const local = specifier.local.value;
  if (specifier.type === "ImportSpecifier") return specifier.imported ? [specifier.imported.value, local] : local;
  return [specifier.type === "ImportDefaultSpecifier" ? "default" : "*", local];
}

/** The static imports, in order. */
export function staticImports(source: Script): Import[] {
  return source.items.flatMap((item): Import[] => {
    if (item.type === "ImportDeclaration") {
      const head = [item.source.value, source.lineOf(item), item.specifiers.map(nameOf)] as const;
      return [item.typeOnly ? [...head, "type"] : [...head]];
    }
    if (item.type !== "TsImportEqualsDeclaration" || item.moduleRef.type !== "TsExternalModuleReference") return [];
    return [[item.moduleRef.expression.value, source.lineOf(item), [["default", item.id.value]]]];
  });
}
