// The values of a data file that code imports. An object is converted when it is first looked into, as most never are.
import { once } from "../../base/memoized.ts";
import { unlessSecret, withoutKeys } from "./secrets.ts";
import { listOf, tableOf, UNKNOWN, type Value } from "./values.ts";

/** The value of parsed JSON. A switch in a file of settings is often turned elsewhere, so it is unknown. */
export function dataValue(data: unknown): Value {
  if (typeof data === "string") return withoutKeys(data);
  if (typeof data === "number") return data;
  if (typeof data !== "object" || data === null) return UNKNOWN;
  if (Array.isArray(data)) return listOf(data.map(dataValue));
  const fields = once(
    () => new Map(Object.entries(data).map(([key, each]) => [key, unlessSecret(key, dataValue(each))])),
  );
  return Object.defineProperty(tableOf(), "fields", { get: fields });
}
