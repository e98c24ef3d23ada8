// Caps every list in an answer.

/** A list's whole length, which a limit puts beside it as `NAME_total`. */
export function totalOf<Name extends string>(holder: Record<Name, readonly unknown[]>, name: Name): number {
  const counted = (holder as Record<string, unknown>)[`${name}_total`];
  return typeof counted === "number" ? counted : holder[name].length;
}

/** A copy with at most `limit` items in each list, at any depth. Within a list's items, only a list that is cut is counted. */
export function limited<Data>(data: Data, limit: number, isItem = false): Data {
  if (typeof data !== "object" || data === null) return data;
  if (Array.isArray(data)) return data.slice(0, limit).map((item) => limited(item, limit, true)) as Data;
  const fields = Object.entries(data).flatMap(([name, value]) => {
    // A command that is cut would run other tests.
    if (name === "argv") return [[name, value]];
    const isCounted = Array.isArray(value) && (!isItem || value.length > limit);
    return [[name, limited(value, limit, isItem)], ...(isCounted ? [[`${name}_total`, value.length]] : [])];
  });
  return Object.fromEntries(fields) as Data;
}
