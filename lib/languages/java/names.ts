// How Java's names are found.

import { type Naming, namespaceResolver } from "../../analysis/resolve/namespaces.ts";
import type { ModuleResolver } from "../../model/modules.ts";
import type { Sources } from "../../model/sources.ts";

/** A class as OpenAPI's generators name it, perhaps in packages that hold nothing else, such as `.generated.api`. */
const GENERATED = /(?:\.(?:api|rest|gen|generated|openapi|v\d))*\.[A-Z]\w*(?:Api(?:Delegate|Service)?|Controller)$/;

/** By declared package. */
export const naming: Naming = { language: "java", separator: ".", generated: GENERATED };

/** Makes the resolver. */
export function javaResolver(sources: Sources): ModuleResolver {
  return namespaceResolver(sources, naming);
}
