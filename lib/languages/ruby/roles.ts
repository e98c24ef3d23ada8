// Decides by its path and its text how much of a Ruby file the evaluator needs.

/** Code that opens a block of routes. */
export const DRAWS_ROUTES = /^[^#\n]*(?:\broutes\.(?:draw|append|prepend)|Engine\.add_routes)\s*(?:do\b|\{)/m;

/** A file whose statements are routes, or may be drawn as such. */
export const ROUTES_FILE = /(?:^|\/)config\/routes(?:\/.+|[._-]\w+)?\.rb$/;

/** A dump of a database's tables. */
export const SCHEMA_FILE = /(?:^|\/)db\/(?:\w+_)?schema\.rb$/;

const RECORD_BASE = /^(?:ActiveRecord::Base|(?:\w+::)*ApplicationRecord)$/;

/** Whether a file with classes of these bases may declare a model. A migration's classes are only its own. */
export function isModelFile(path: string, bases: readonly string[]): boolean {
  if (/(?:^|\/)db\//.test(path)) return false;
  return bases.some((base) => RECORD_BASE.test(base)) || (bases.length > 0 && /(?:^|\/)app\/models\//.test(path));
}
