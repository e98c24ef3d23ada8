// How PHP's names and included files are found.

import { type Naming, namespaceResolver } from "../../analysis/resolve/namespaces.ts";
import { dirOf, joinPath } from "../../base/files/paths.ts";
import { EXTERNAL, type ModuleResolver } from "../../model/modules.ts";
import type { Sources } from "../../model/sources.ts";

/** By declared namespace, which is what an autoloader's rules come to. */
export const naming: Naming = { language: "php", separator: "\\" };

/** Makes the resolver. The specifier of an included file starts with a dot. */
export function phpResolver(sources: Sources): ModuleResolver {
  const byNamespace = namespaceResolver(sources, naming);
  return {
    resolve(from, specifier, names) {
      if (!specifier.startsWith(".")) return byNamespace.resolve(from, specifier, names);
      const file = joinPath(dirOf(from), specifier);
      if (sources.byPath.has(file)) return [file];
      // A file that is not there may be generated, or lie on the include path.
      return EXTERNAL;
    },
  };
}

/** `order_item` for `OrderItem`. */
export function snakeCase(name: string): string {
  return name.replace(/(?<=.)(?=\p{Lu})/gu, "_").toLowerCase();
}
