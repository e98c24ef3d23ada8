// Frameworks that are not read, where an import's name is too long to be the framework's.
import type { Framework } from "../framework.ts";

/** Each framework by its name, with a pattern for the imports that show its use. */
export function unreadPatterns(provides: Framework["provides"], imports: Record<string, RegExp>): Framework[] {
  return Object.entries(imports).map(([id, packages]) => ({ id, provides, packages }));
}
