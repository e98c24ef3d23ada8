// Tables whose keys list several names.

/** A table by single names. In a key, white space separates the names that share an entry. */
export function byName<Entry>(table: Record<string, Entry>): ReadonlyMap<string, Entry> {
  return new Map(Object.entries(table).flatMap(([names, entry]) => names.split(/\s+/).map((name) => [name, entry])));
}
