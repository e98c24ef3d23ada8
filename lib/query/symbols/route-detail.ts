// What stands behind a route: its handler and guards, the models and variables that they reach, and its clients.
import { compareText } from "../../base/text.ts";
import type { CodeRef, Model, ProjectMap, Route } from "../../model/project-map.ts";
import type { Reference } from "../../model/symbols.ts";
import type { Served } from "../access/access.ts";
import { lastName } from "../index/rows.ts";
import { type Client, clientsOf } from "./clients.ts";
import { type Anchor, anchorAt, anchorOf, type Range } from "./handlers.ts";
import { holderOf } from "./meaning.ts";
import { type Declared, firstLine, isCode, isType, symbolAt } from "./table.ts";
import type { Uses } from "./uses.ts";

/** The fields that `--detail` adds to a match. */
export interface RouteDetail {
  /** The id of the handler, or of the symbol or file around one that has no name. Null if it is a library's. */
  handler: string | null;
  /** The id of each guard, outermost first, or its name if it is a library's or has none. */
  guards: string[];
  models: string[];
  env: string[];
  clients: Client[];
}

const QUERY_METHOD = /^(?:find|create|update|upsert|delete|count|aggregate|group)/;

const FEW_MODELS = 3;

function rangeOf(symbol: Declared): Range {
  const { file, definition, children } = symbol;
  // Using a class runs its constructor and its fields' initialisers. Its methods count when they are called.
  const to = isType(symbol) && children.length > 0 ? definition.line : definition.endLine;
  return { file, from: firstLine(symbol), to };
}

function referencesIn({ resolver }: Uses, { file, from, to }: Range): Reference[] {
  return resolver.body(file).references.filter(({ line }) => from <= line && line <= to);
}

function isObjectOfMethods({ definition: { value }, children }: Declared): boolean {
  return typeof value === "object" && value[0] === "object" && children.some(isCode);
}

/** Whether a value lists many models outside any function, as the schema of a database client does. */
function registersModels(uses: Uses, symbol: Declared, models: ReadonlySet<Declared>): boolean {
  if (isCode(symbol) || isType(symbol)) return false;
  const { file } = symbol;
  const { callbacks = [] } = uses.resolver.body(file);
  const listed = referencesIn(uses, rangeOf(symbol))
    .filter((reference) => holderOf({ file, reference }) === symbol && !reference.qualifier)
    .filter(({ line }) => !callbacks.some(([from, to]) => from < line && line <= to))
    .flatMap((reference) => uses.by({ file, reference }).filter(({ target }) => models.has(target)));
  return new Set(listed.map(({ target }) => target)).size > FEW_MODELS;
}

/** The code that some code can run: its lines, and the symbols among them. Uses that only a name suggests are left out. */
function reachedFrom(
  uses: Uses,
  anchors: readonly Anchor[],
  models: ReadonlySet<Declared>,
): { ranges: Range[]; symbols: Set<Declared> } {
  const symbols = new Set<Declared>();
  const ranges = anchors.flatMap((anchor) => anchor.ranges);
  const registries = new Set<Range>();
  const schemaFiles = new Set([...models].map(({ file }) => file));
  const add = (symbol: Declared): void => {
    if (symbols.has(symbol)) return;
    symbols.add(symbol);
    if (symbol.parent && models.has(symbol.parent)) symbols.add(symbol.parent);
    // A model's relations name other models, which the route need not touch.
    if (models.has(symbol)) return;
    const range = rangeOf(symbol);
    ranges.push(range);
    if (registersModels(uses, symbol, models)) registries.add(range);
    for (const child of symbol.children) if (child.definition.kind === "constructor") add(child);
  };
  for (const symbol of anchors.flatMap((anchor) => anchor.symbols)) {
    add(symbol);
    if (isType(symbol)) for (const child of symbol.children) add(child);
  }
  for (const range of ranges) {
    for (const reference of referencesIn(uses, range)) {
      for (const { target, certainty } of uses.by({ file: range.file, reference })) {
        if (registries.has(range) && schemaFiles.has(target.file)) continue;
        // In `service.list()`, the object's other methods do not run.
        const isSkipped = reference.use === "type" || (reference.qualifier && isObjectOfMethods(target));
        if (certainty !== "unsettled" && (!isSkipped || models.has(target))) add(target);
      }
    }
  }
  return { ranges, symbols };
}

/** The models of a schema file that some code queries through a generated client, as in `db.user.findMany()`. */
function modelsIn(uses: Uses, ranges: readonly Range[], schemaModels: readonly Model[]): string[] {
  const byName = new Map(schemaModels.map(({ name }) => [name.toLowerCase(), name]));
  return ranges
    .flatMap((range) => referencesIn(uses, range))
    .flatMap(({ term, use }) => {
      if (use !== "call" || typeof term !== "object" || term[0] !== "get" || !QUERY_METHOD.test(term[2])) return [];
      return byName.get(lastName(term[1], [])?.toLowerCase() ?? "") ?? [];
    });
}

/** Returns the function that gives the detail of a route or a page. */
export function detailFinder(project: {
  uses: Uses;
  map: ProjectMap;
}): (served: Served, guards: readonly CodeRef[]) => RouteDetail {
  const { uses, map } = project;
  const { resolver } = uses;
  const clients = clientsOf(resolver, map.routes, resolver.pathsWith("urls"));
  const declared = new Map(
    map.models.flatMap((model) => {
      const file = resolver.file(model.file);
      const symbol = file && (file.named.get(model.name)?.[0] ?? symbolAt(file, model.line));
      return symbol ? [[symbol, model.name] as const] : [];
    }),
  );
  const schemaModels = map.models.filter(({ file }) => !resolver.file(file));
  const idOf = ({ symbols, ranges: [range] }: Anchor): string | undefined =>
    symbols[0]?.id ?? (range && (symbolAt(range.file, range.from)?.id ?? range.file.path));

  return (served, chain) => {
    const { method, url, file, line, handled_by } = served;
    const handler = handled_by ? anchorOf(uses, handled_by) : anchorAt(uses, file, line);
    const guards = chain.map((guard) => anchorOf(uses, guard));
    const { ranges, symbols } = reachedFrom(uses, [handler, ...guards], new Set(declared.keys()));
    const lines = Map.groupBy(ranges, (range) => range.file.path);
    const env = map.env.filter(({ reads }) =>
      reads.some((read) => lines.get(read.file)?.some(({ from, to }) => from <= read.line && read.line <= to)),
    );
    const models = [
      ...[...symbols].flatMap((symbol) => declared.get(symbol) ?? []),
      ...modelsIn(uses, ranges, schemaModels),
    ];
    const isSame = (route: Route): boolean => route.method === method && route.url === url && route.file === file;
    const main = line === undefined ? handler.symbols.find(({ definition }) => definition.exported) : undefined;
    return {
      handler: (handled_by ? undefined : main?.id) ?? idOf(handler) ?? null,
      guards: [...new Set(chain.map(({ name }, at) => guards[at]?.symbols[0]?.id ?? name))],
      models: [...new Set(models)].sort(compareText),
      env: env.map(({ name }) => name),
      clients: map.routes
        .filter(isSame)
        .flatMap((route) => clients.get(route) ?? [])
        .sort((a, b) => Number(a.possible ?? false) - Number(b.possible ?? false)),
    };
  };
}
