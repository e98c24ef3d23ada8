// Puts each file's own rows and the links together into the map.

import type { Skipped } from "../base/files/skipped.ts";
import { maskPhrase } from "../base/mask.ts";
import { once, weaklyMemoized } from "../base/memoized.ts";
import { compareText } from "../base/text.ts";
import type { Outline } from "../model/facts.ts";
import { describeModel } from "../model/fields.ts";
import type { EnvRead, ImportGraph, Linked } from "../model/links.ts";
import type { EnvVariable, Gap, Model, Package, ProjectMap, Route, Site } from "../model/project-map.ts";
import { HTTP_METHODS } from "../model/routing-names.ts";
import type { SourceFile, Sources } from "../model/sources.ts";
import { linkDocuments } from "./documents.ts";
import { hasDeclarations, type Input } from "./inputs.ts";

/** In a schema language, a field whose type is a model of whichever file is a relation. */
function schemaModels({ files }: Sources): Model[] {
  const models = files
    .filter(({ outline }) => outline.models)
    .flatMap(({ path, outline }) => outline.models?.map((model) => ({ ...model, file: path })) ?? []);
  const names = new Set(models.map(({ name }) => name));
  return models.map(({ name, file, line, framework, table, columns }) => {
    const fields = columns.map((column) => {
      const model = column.type.replace(/[[\]?]/g, "");
      return names.has(model) ? { name: column.name, model, many: column.type.endsWith("[]") } : column;
    });
    return describeModel({ name, file, line, framework, table }, fields);
  });
}

function rank(sources: Sources, graph: ImportGraph): ProjectMap["ranking"] {
  const counts = new Map<string, number>();
  for (const [file, { targets }] of graph) {
    if (!sources.languages.isTestCode(file))
      for (const target of targets) counts.set(target, (counts.get(target) ?? 0) + 1);
  }
  const ranking: ProjectMap["ranking"] = [];
  for (const { path: file, outline } of sources.files) {
    const importers = counts.get(file);
    if (importers === undefined) continue;
    if (
      hasDeclarations(outline) ||
      !(graph.get(file)?.reexports.length || sources.languages.languageOf(file)?.isPackageIndex?.(file))
    )
      ranking.push({ file, importers });
  }
  return ranking.sort((a, b) => b.importers - a.importers);
}

function variablesOf(reads: EnvRead[]): EnvVariable[] {
  const env = new Map<string, EnvVariable>();
  for (const [file, name, line, hasDefault] of reads.sort((a, b) => compareText(a[0], b[0]) || a[2] - b[2])) {
    const variable = env.get(name) ?? { name, has_default: false, files: [], reads: [] };
    variable.has_default ||= hasDefault;
    if (variable.files.at(-1) !== file) variable.files.push(file);
    variable.reads.push({ file, line, has_default: hasDefault });
    env.set(name, variable);
  }
  return [...env.values()].sort((a, b) => compareText(a.name, b.name));
}

function methodOrder({ method }: Route): number {
  return ((HTTP_METHODS as readonly string[]).indexOf(method) + 100) % 100;
}

/** A specifier of several lines is a pattern for many files, and is missing only if it was not safe to match. */
function missingReason(specifier: string): string {
  return specifier.includes("\n")
    ? "imports files by a pattern that could take too long to match, so they are not listed"
    : `imports ${JSON.stringify(maskPhrase(specifier))}, which is not among the project's files`;
}

const missingImports = weaklyMemoized((graph: ImportGraph): Gap[] => {
  const gaps: Gap[] = [];
  for (const [file, { missing }] of graph.withMissing?.() ?? graph)
    for (const [specifier, line] of missing) gaps.push({ file, line, reason: missingReason(specifier) });
  return gaps;
});

function byPlace(a: Gap | Site, b: Gap | Site): number {
  return compareText(a.file, b.file) || (a.line ?? 0) - (b.line ?? 0);
}

/** The gaps of a linked project, with any `others`, in order. They cost far less than its whole map. */
export function gapsOf({ sources, links }: Linked, skipped: readonly Skipped[], others: readonly Gap[] = []): Gap[] {
  const unlisted = skipped.map(({ path, reason }) => ({ file: path, line: null, reason }));
  const all: Gap[] = [
    ...unlisted,
    ...links.gaps,
    ...links.conventions.gaps,
    ...links.programs.gaps,
    ...others,
    ...missingImports(links.graph),
  ];
  for (const { path: file, outline } of sources.having("gaps"))
    for (const [line, reason] of outline.gaps ?? []) all.push({ file, line, reason });
  const gaps = new Map(all.map((gap) => [`${gap.file}\0${gap.line}\0${gap.reason}`, gap]));
  return [...gaps.values()].sort((a, b) => byPlace(a, b) || compareText(a.reason, b.reason));
}

/** A project's paths. It is the same list each time, so that whatever is made from it can be kept. */
export const pathsOf: (sources: Sources) => string[] = weaklyMemoized(({ files }: Sources) =>
  files.map(({ path }) => path),
);

const sortedRoutes = weaklyMemoized((conventions: readonly Route[]) =>
  weaklyMemoized((programs: readonly Route[]) =>
    [...conventions, ...programs].sort(
      (a, b) =>
        compareText(a.url, b.url) ||
        methodOrder(a) - methodOrder(b) ||
        compareText(a.method, b.method) ||
        byPlace(a, b),
    ),
  ),
);

/** The routes of a linked project, in order. */
export function routesOf({ links: { conventions, programs } }: Linked): Route[] {
  return sortedRoutes(conventions.routes)(programs.routes).slice();
}

/** The manifests and compiler settings of a linked project. */
export function configOf({ sources, links }: Linked): ProjectMap["config"] {
  const packages = new Map<string, Package>();
  for (const { path, outline } of sources.having("package"))
    if (outline.package) packages.set(path, { file: path, ...outline.package });
  const size = ({ outline }: SourceFile): number => Object.keys(outline.requirements?.dependencies ?? {}).length;
  for (const { path, outline } of sources.having("requirements").toSorted((a, b) => size(b) - size(a))) {
    const { of = path, dependencies = {}, devDependencies = {}, indirect = [] } = outline.requirements ?? {};
    // What only other packages need is left out, but for well-known libraries. If that is all of a list, a manifest must say more.
    const isBare = Object.keys(sources.byPath.get(of)?.outline.package?.dependencies ?? {}).length === 0;
    const isOnlySource = isBare && indirect.length >= Object.keys({ ...dependencies, ...devDependencies }).length;
    const libraries = sources.languages.libraries();
    const unwanted = new Set(isOnlySource ? [] : indirect.filter((name) => !libraries.includes(name.toLowerCase())));
    const wanted = (table: object): Record<string, string> =>
      Object.fromEntries(Object.entries(table).filter(([name]) => !unwanted.has(name)));
    const known = packages.get(of);
    // Tools alone, as for building a manual, make no package.
    if (!known && Object.keys(dependencies).length === 0) continue;
    packages.set(of, {
      ...(known ?? { file: path, name: null, description: null, scripts: {}, peerDependencies: {} }),
      dependencies: { ...wanted(dependencies), ...known?.dependencies },
      devDependencies: { ...wanted(devDependencies), ...known?.devDependencies },
    });
  }
  return { packages: [...packages.values()].sort((a, b) => compareText(a.file, b.file)), tsconfig: links.tsconfig };
}

const documentsOf = weaklyMemoized(linkDocuments);

function importsOf({ sources, links }: Linked): ProjectMap["imports"] {
  const linksOf = new Map(documentsOf(sources).documents.map(({ file, links }) => [file, links]));
  const imports: ProjectMap["imports"] = [];
  for (const { path: file } of sources.files) {
    const edges = links.graph.get(file);
    const linked = linksOf.get(file)?.filter((target) => sources.languages.roleOf(target) !== "source") ?? [];
    if (!edges && linked.length === 0) continue;
    const targets =
      linked.length === 0 && edges ? edges.targets : [...new Set(linked.concat(edges?.targets ?? []))].sort();
    imports.push({ file, targets, reexports: edges?.reexports ?? [] });
  }
  return imports;
}

/** A row for each item of one list in the files' outlines. */
function rowsOf<Item, Row>(
  { files }: Sources,
  itemsOf: (outline: Outline) => readonly Item[] | undefined,
  rowOf: (item: Item, file: string) => Row,
): Row[] {
  const rows: Row[] = [];
  for (const { path, outline } of files) for (const item of itemsOf(outline) ?? []) rows.push(rowOf(item, path));
  return rows;
}

type Project = Linked & { skipped: readonly Skipped[]; recent(): string[] };

const FOUND: Input[] = ["links.conventions", "links.programs"];

/** Each part of the map: all that it depends on, and how it is made. A test checks that it reads nothing else. */
export const PARTS: { [Part in keyof ProjectMap]: [inputs: Input[], make: (project: Project) => ProjectMap[Part]] } = {
  files: [["paths"], ({ sources }) => pathsOf(sources)],
  routes: [FOUND, routesOf],
  pages: [
    FOUND,
    ({ links: { conventions, programs } }) =>
      [...conventions.pages, ...programs.pages].sort(
        (a, b) => compareText(a.url, b.url) || compareText(a.file, b.file),
      ),
  ],
  entry_points: [
    FOUND,
    ({ links: { conventions, programs } }) =>
      [conventions, programs]
        .flatMap(({ entry_points = [] }) => entry_points)
        .sort((a, b) => compareText(a.kind, b.kind) || compareText(a.name, b.name) || byPlace(a, b)),
  ],
  models: [
    [...FOUND, "outline.models"],
    ({ sources, links }) =>
      [...schemaModels(sources), ...links.conventions.models, ...links.programs.models].sort(byPlace),
  ],
  types: [
    ["outline.types"],
    ({ sources }) =>
      rowsOf(
        sources,
        (outline) => outline.types,
        ([name, kind, line], file) => ({ name, kind, file, line }),
      ),
  ],
  components: [
    ["outline.components"],
    ({ sources }) =>
      rowsOf(
        sources,
        (outline) => outline.components,
        ([name, line], file) => ({ name, file, line }),
      ),
  ],
  symbols: [
    ["outline.symbols"],
    ({ sources }) =>
      rowsOf(
        sources,
        (outline) => outline.symbols,
        ([name, kind, line], file) => ({ name, kind, file, line }),
      ),
  ],
  env: [
    ["outline.env", "links.helperReads"],
    ({ sources, links }) =>
      variablesOf([
        ...(links.helperReads ?? []),
        ...rowsOf(
          sources,
          ({ env }) => env,
          (read, file): EnvRead => [file, ...read],
        ),
      ]),
  ],
  documents: [["paths", "outline.document"], ({ sources }) => documentsOf(sources).documents],
  imports: [["paths", "outline.document", "links.graph"], importsOf],
  ranking: [["links.graph", "has.declarations"], ({ sources, links }) => rank(sources, links.graph)],
  config: [["outline.package", "outline.requirements", "links.tsconfig"], configOf],
  gaps: [
    [...FOUND, "paths", "skipped", "outline.document", "outline.gaps", "links.gaps", "links.graph"],
    (project) => gapsOf(project, project.skipped, documentsOf(project.sources).gaps),
  ],
  recent_files: [["times"], ({ recent }) => recent()],
};

/** The parts of the map that depend on any of some inputs. */
export function partsReading(inputs: ReadonlySet<Input>): (keyof ProjectMap)[] {
  return (Object.keys(PARTS) as (keyof ProjectMap)[]).filter((part) => PARTS[part][0].some((each) => inputs.has(each)));
}

/** The map of a linked project. Each part is made when it is first read. What the listing `skipped` becomes gaps. */
export function resolveMap(
  { sources, links }: Linked,
  skipped: readonly Skipped[],
  recent = (): string[] => [],
): ProjectMap {
  const map = {};
  for (const [part, [, make]] of Object.entries(PARTS))
    Object.defineProperty(map, part, { enumerable: true, get: once(() => make({ sources, links, skipped, recent })) });
  return map as ProjectMap;
}
