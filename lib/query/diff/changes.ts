// A difference between two maps as rows for people: `+` gained, `-` lost, `!` changed or moved.
import type { Model, Package, ProjectMap, Tsconfig } from "../../model/project-map.ts";
import { modelFields } from "../../render/rows.ts";
import { identity, without } from "./subtract.ts";

/** What a map gained and lost. */
export interface Difference {
  added: ProjectMap;
  removed: ProjectMap;
}

type Placed = { file: string; line?: number | null };

type PlacedPart = "routes" | "pages" | "models" | "gaps" | "types" | "components";

const placeOf = ({ file, line }: Placed): string => (line ? `${file}:${line}` : file);

/**
 * The rows of one part. A lost item and a gained one with the same label are one thing that changed: it gets a single
 * row, and beneath it those of its `details` that differ.
 */
function rowsOf<Item extends Placed>(
  [gained, lost]: [readonly Item[], readonly Item[]],
  labelOf: (item: Item) => string,
  details: (item: Item) => string[] = () => [],
): string[] {
  const formers = Map.groupBy(lost, labelOf);
  const inPlace = (item: Item): Item | undefined => {
    const same = formers.get(labelOf(item)) ?? [];
    const at = same.findIndex(({ file }) => file === item.file);
    return at === -1 ? undefined : same.splice(at, 1)[0];
  };
  const stayed = gained.map(inPlace);
  const rows = gained.flatMap((item, at) => {
    const former = stayed[at] ?? formers.get(labelOf(item))?.shift();
    const head = `${labelOf(item)}  ${placeOf(item)}`;
    if (!former) return [`+ ${head}`];
    const [now, before] = [details(item), details(former)];
    return [
      `! ${head}${former.file === item.file ? "" : `  (was in ${former.file})`}`,
      ...without(before, now, String).map((detail) => `-     ${detail}`),
      ...without(now, before, String).map((detail) => `+     ${detail}`),
    ];
  });
  return [...[...formers.values()].flat().map((item) => `- ${labelOf(item)}  ${item.file}`), ...rows];
}

function modelDetails(model: Model): string[] {
  return [...(model.table ? [`table ${model.table}`] : []), ...modelFields(model)];
}

function entriesOf(settings: object): string[] {
  return Object.entries(settings).flatMap(([group, value]: [string, unknown]) => {
    if (group === "file" || value === null) return [];
    const text = (each: unknown): string => (typeof each === "string" ? each : identity(each));
    if (typeof value !== "object" || Array.isArray(value)) return [`${group}: ${text(value)}`];
    return Object.entries(value).map(([name, each]) => `${group}: ${name} ${text(each)}`);
  });
}

/** The parts that differ, each with its title and rows, those that a reviewer cares most about first. */
export function changeSections({ added, removed }: Difference): [title: string, rows: string[]][] {
  const both = <Item>(pick: (map: ProjectMap) => Item[]): [Item[], Item[]] => [pick(added), pick(removed)];
  const variables = both(({ env }) =>
    env.map((each) => ({ ...each, file: "", ...each.reads[0], has_default: each.has_default })),
  );
  const configs = both<Package | Tsconfig>(({ config }) => [...config.packages, ...config.tsconfig]);
  // A handler that is exported under its method's name is listed among the routes already.
  const symbols = both(({ symbols, routes }) => {
    const handlers = new Set(routes.map(({ method, file }) => `${method} ${file}`));
    return symbols.filter(({ name, file }) => !handlers.has(`${name} ${file}`));
  });
  const rows = <Part extends PlacedPart>(
    part: Part,
    labelOf: (item: ProjectMap[Part][number]) => string,
    details?: (item: ProjectMap[Part][number]) => string[],
  ): string[] => rowsOf<ProjectMap[Part][number]>([added[part], removed[part]], labelOf, details);
  const named = ({ name }: { name: string }): string => name;
  const configLabel = (each: Package | Tsconfig): string =>
    "aliases" in each ? "tsconfig" : `package ${each.name ?? "without a name"}`;
  const sections: [string, string[]][] = [
    ["Routes", rows("routes", ({ method, url }) => `${method} ${url}`)],
    ["Pages", rows("pages", ({ url }) => url)],
    ["Models", rows("models", named, modelDetails)],
    ["Environment", rowsOf(variables, named, ({ has_default }) => (has_default ? ["has a default"] : []))],
    ["Config", rowsOf(configs, configLabel, entriesOf)],
    ["Gaps", rows("gaps", ({ reason }) => reason)],
    ["Types", rows("types", ({ kind, name }) => `${kind} ${name}`)],
    ["Components", rows("components", named)],
    ["Symbols", rowsOf(symbols, ({ kind, name }) => (kind === "function" ? `${name}()` : name))],
    ["Files", [...removed.files.map((file) => `- ${file}`), ...added.files.map((file) => `+ ${file}`)]],
  ];
  return sections.filter(([, rows]) => rows.length > 0);
}
