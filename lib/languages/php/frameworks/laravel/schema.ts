// The tables that Laravel's migrations leave, once all of them have been applied in the order of their names.

import type { Call, Machine, Native } from "../../../../analysis/index.ts";
import { bounded, callBack, chainable, flatten, is, nameOf, UNKNOWN } from "../../../../analysis/index.ts";
import { baseOf } from "../../../../base/files/paths.ts";
import { snakeCase } from "../../names.ts";

/** A call of a method of the `Schema` facade. */
export type Change = Call & { name: string };

/** A table's columns with their types. */
export type Columns = Map<string, string>;

const NO_COLUMN =
  /^(?:index|unique|primary|foreign|fullText|\w+Index|drop\w*|rename\w*|engine|charset|collation|comment|temporary)$/;

/** The columns that a method of a blueprint adds. */
function columnsAdded(method: string, { args: [first] }: Call): [name: string, type: string][] {
  const name = nameOf(first);
  if (/^(?:nullableT|t)imestamps(?:Tz)?$/.test(method))
    return ["created_at", "updated_at"].map((each) => [each, "timestamp"]);
  if (/^softDeletes/.test(method)) return [[name ?? "deleted_at", "timestamp"]];
  if (method === "rememberToken") return [["remember_token", "string"]];
  if (/morphs$/i.test(method) && name)
    return [
      [`${name}_type`, "string"],
      [`${name}_id`, "id"],
    ];
  if (method === "foreignIdFor") return is("class", first) ? [[`${snakeCase(first.code.name)}_id`, "foreignId"]] : [];
  const column = name ?? (/^(?:id|uuid|ulid)$/.test(method) ? method : undefined);
  return column === undefined || NO_COLUMN.test(method) ? [] : [[column, method]];
}

function blueprintOf(columns: Columns): Native {
  return chainable((method, call) => {
    const [from = "", to = ""] = call.args.map(nameOf);
    if (method === "renameColumn" && columns.has(from)) columns.set(to, columns.get(from) ?? "?");
    if (/^(?:dropColumn|dropConstrainedForeignId|renameColumn)$/.test(method)) {
      const dropped = method === "renameColumn" ? [from] : call.args.flatMap(flatten);
      for (const each of dropped) columns.delete(nameOf(each) ?? "");
    } else if (/^drop(?:Timestamps|SoftDeletes|Morphs|RememberToken)/.test(method)) {
      const undone = method.slice(4).replace(/^./, (letter) => letter.toLowerCase());
      for (const [name] of columnsAdded(undone, call)) columns.delete(name);
    } else for (const [name, type] of columnsAdded(method, call)) columns.set(name, type);
    return UNKNOWN;
  });
}

/** The tables by their names. */
export function tablesAfter(machine: Machine, changes: readonly Change[]): Map<string, Columns> {
  const tables = new Map<string, Columns>();
  const orderOf = ({ site }: Change): string => baseOf(site.file);
  const sorted = changes.toSorted((a, b) => Number(orderOf(a) > orderOf(b)) - Number(orderOf(a) < orderOf(b)));
  for (const { name: method, args, site } of sorted) {
    const name = nameOf(args[0]) ?? "";
    const columns = (method === "create" ? undefined : tables.get(name)) ?? new Map();
    if (method === "create" || method === "table") {
      tables.set(name, columns);
      bounded(machine, site.file, () => callBack(machine, args[1], site, blueprintOf(columns)));
    } else if (method === "dropColumns") for (const each of flatten(args[1])) columns.delete(nameOf(each));
    else tables.delete(name);
    if (method === "rename") tables.set(nameOf(args[1]) ?? "", columns);
  }
  return tables;
}
