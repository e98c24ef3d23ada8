// The entries of Symfony's route files, whether YAML, XML or PHP states them.
import type { Call, Machine, Native, Value } from "../../../../analysis/index.ts";
import { chainable, flatten, is, joinPaths, listOf, runModule, textOf, topLevel } from "../../../../analysis/index.ts";
import type { Site } from "../../../../model/project-map.ts";
import { ENTRIES } from "../../route-entries.ts";

/** A route, which has a `path`, or an import, which has a `resource`. Its fields are named as in YAML. */
export interface Entry {
  fields: Map<string, Value>;
  site: Site;
}

/** The strings in a value. A path may have one for each locale. */
export function textsOf(value: Value): string[] {
  const all = is("table", value) ? [...value.fields.values()] : flatten(value);
  return all.flatMap((each) => (each === undefined ? [] : textOf(each)));
}

/** The entries of a YAML or XML file. */
export function writtenEntries(machine: Machine, file: string): Entry[] {
  if (!runModule(machine, file).scope.names.has(ENTRIES)) return [];
  return flatten(topLevel(machine, file, ENTRIES)).flatMap((each) =>
    is("table", each) ? { fields: each.fields, site: { file, line: Number(each.fields.get("line")) } } : [],
  );
}

/** The prefixes of a collection, after those of the collections around it. */
function prefixOf(collection: ReadonlyMap<string, Value>): Value {
  const [outer = [], own = []] = ["under", "prefix"].map((key) => textsOf(collection.get(key) ?? ""));
  return listOf(outer.flatMap((base) => own.map((each) => joinPaths(base, each))));
}

/** The `RoutingConfigurator` of PHP code, which adds to a list of entries. `current` is what its other methods set up. */
export function configurator(entries: Entry[], collection = new Map<string, Value>(), current = collection): Native {
  const add = (key: string, value: Value, { site, args }: Call): Value => {
    const fields = new Map<string, Value>([
      [key, value],
      ["under", prefixOf(collection)],
    ]);
    if (key === "resource") fields.set("exclude", args[3]);
    entries.push({ fields, site });
    return configurator(entries, collection, fields);
  };
  return chainable((method, call) => {
    const { args, keywords } = call;
    if (method === "add") return add("path", args[1] ?? keywords.get("path"), call);
    if (method === "import") {
      const resource = args[0] ?? keywords.get("resource");
      return add("resource", is("table", resource) ? resource.fields.get("path") : resource, call);
    }
    if (method === "collection") return configurator(entries, new Map([["under", prefixOf(collection)]]));
    current.set(method === "namePrefix" ? "name_prefix" : method, method === "methods" ? listOf(args) : args[0]);
    return undefined;
  });
}
