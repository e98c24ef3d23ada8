// How Java's names are found.
import type { Resolver } from "../../model/modules.ts";
import type { Sources } from "../../model/sources.ts";
import { type Naming, namespaceResolver } from "../shared/namespaces.ts";

/** By declared package. */
export const naming: Naming = { language: "java", separator: ".", generated: /\.[A-Z]\w*(?:Api|Controller)$/ };

/** Makes the resolver. */
export function javaResolver(sources: Sources): Resolver {
  return namespaceResolver(sources, naming);
}
