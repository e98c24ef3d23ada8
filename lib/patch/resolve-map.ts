// Puts each file's own rows and the links together into the map.

import type { Skipped } from "../base/files/skipped.ts";
import { weaklyMemoized } from "../base/memoized.ts";
import { compareText, differingFields, isSameJson } from "../base/text.ts";
import { describeModel } from "../model/fields.ts";
import type { EnvRead, ImportGraph, Linked } from "../model/links.ts";
import type { EnvVariable, Gap, Model, Package, ProjectMap, Route, Site } from "../model/project-map.ts";
import { HTTP_METHODS } from "../model/routing-names.ts";
import type { SourceFile, Sources } from "../model/sources.ts";
import { linkDocuments } from "./documents.ts";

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
    const declares = outline.types ?? outline.symbols ?? outline.components;
    if (declares || !(graph.get(file)?.reexports.length || sources.languages.languageOf(file)?.isPackageIndex?.(file)))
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
    : `imports ${JSON.stringify(specifier)}, which is not among the project's files`;
}

function byPlace(a: Gap | Site, b: Gap | Site): number {
  return compareText(a.file, b.file) || (a.line ?? 0) - (b.line ?? 0);
}

/** The gaps of a linked project, with any `others`, in order. They cost far less than its whole map. */
export function gapsOf({ sources, links }: Linked, skipped: readonly Skipped[], others: readonly Gap[] = []): Gap[] {
  const unlisted = skipped.map(({ path, reason }) => ({ file: path, line: null, reason }));
  const all: Gap[] = [...unlisted, ...links.gaps, ...links.conventions.gaps, ...links.programs.gaps, ...others];
  for (const { path: file, outline } of sources.files) {
    for (const [line, reason] of outline.gaps ?? []) all.push({ file, line, reason });
    for (const [specifier, line] of links.graph.get(file)?.missing ?? [])
      all.push({ file, line, reason: missingReason(specifier) });
  }
  const gaps = new Map(all.map((gap) => [`${gap.file}\0${gap.line}\0${gap.reason}`, gap]));
  return [...gaps.values()].sort((a, b) => byPlace(a, b) || compareText(a.reason, b.reason));
}

/** A project's paths. It is the same list each time, so that whatever is made from it can be kept. */
export const pathsOf: (sources: Sources) => string[] = weaklyMemoized(({ files }: Sources) =>
  files.map(({ path }) => path),
);

/** The routes of a linked project, in order. */
export function routesOf({ links: { conventions, programs } }: Linked): Route[] {
  return [...conventions.routes, ...programs.routes].sort(
    (a, b) =>
      compareText(a.url, b.url) || methodOrder(a) - methodOrder(b) || compareText(a.method, b.method) || byPlace(a, b),
  );
}

/** The manifests and compiler settings of a linked project. */
export function configOf({ sources, links }: Linked): ProjectMap["config"] {
  const packages = new Map<string, Package>();
  for (const { path, outline } of sources.having("package"))
    if (outline.package) packages.set(path, { file: path, ...outline.package });
  const size = ({ outline }: SourceFile): number => Object.keys(outline.requirements?.dependencies ?? {}).length;
  for (const { path, outline } of sources.having("requirements").toSorted((a, b) => size(b) - size(a))) {
    const { of = path, dependencies = {}, devDependencies } = outline.requirements ?? {};
    const known = packages.get(of);
    // Tools alone, as for building a manual, make no package.
    if (!known && Object.keys(dependencies).length === 0) continue;
    packages.set(of, {
      ...(known ?? { file: path, name: null, description: null, scripts: {}, peerDependencies: {} }),
      dependencies: { ...dependencies, ...known?.dependencies },
      devDependencies: { ...devDependencies, ...known?.devDependencies },
    });
  }
  return { packages: [...packages.values()].sort((a, b) => compareText(a.file, b.file)), tsconfig: links.tsconfig };
}

/** Whether two versions of a project have the same outlines and links, which is all that their maps are made from. */
export function resolvesAlike(before: Linked, after: Linked): boolean {
  const [old, now] = [before.sources.files, after.sources.files];
  return (
    before.links.graph === after.links.graph &&
    old.length === now.length &&
    now.every(({ path, outline }, at) => path === old[at]?.path && isSameJson(outline, old[at].outline)) &&
    differingFields(before.links, after.links).length === 0
  );
}

/** The map of a linked project. What the listing `skipped` becomes gaps. */
export function resolveMap({ sources, links }: Linked, skipped: readonly Skipped[], recent: string[]): ProjectMap {
  const { conventions, programs, graph } = links;
  const { documents, gaps: brokenLinks } = linkDocuments(sources);
  const linksOf = new Map(documents.map(({ file, links }) => [file, links]));
  const map: ProjectMap = {
    files: pathsOf(sources),
    routes: routesOf({ sources, links }),
    pages: [...conventions.pages, ...programs.pages].sort(
      (a, b) => compareText(a.url, b.url) || compareText(a.file, b.file),
    ),
    entry_points: [conventions, programs]
      .flatMap(({ entry_points = [] }) => entry_points)
      .sort((a, b) => compareText(a.kind, b.kind) || compareText(a.name, b.name) || byPlace(a, b)),
    models: [...schemaModels(sources), ...conventions.models, ...programs.models].sort(byPlace),
    types: [],
    components: [],
    symbols: [],
    env: [],
    documents,
    imports: [],
    ranking: rank(sources, graph),
    config: configOf({ sources, links }),
    gaps: gapsOf({ sources, links }, skipped, brokenLinks),
    recent_files: recent,
  };
  const reads = [...(links.helperReads ?? [])];
  for (const { path: file, outline } of sources.files) {
    for (const [name, kind, line] of outline.types ?? []) map.types.push({ name, kind, file, line });
    for (const [name, line] of outline.components ?? []) map.components.push({ name, file, line });
    for (const [name, kind, line] of outline.symbols ?? []) map.symbols.push({ name, kind, file, line });
    for (const read of outline.env ?? []) reads.push([file, ...read]);
    const edges = graph.get(file);
    const linked = linksOf.get(file)?.filter((target) => sources.languages.roleOf(target) !== "source") ?? [];
    if (!edges && linked.length === 0) continue;
    const targets =
      linked.length === 0 && edges ? edges.targets : [...new Set(linked.concat(edges?.targets ?? []))].sort();
    map.imports.push({ file, targets, reexports: edges?.reexports ?? [] });
  }
  map.env = variablesOf(reads);
  return map;
}
