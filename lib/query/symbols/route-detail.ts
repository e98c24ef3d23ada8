// What stands behind a route: its handler and guards, the tables and variables that they reach, and its clients.
import { memoized } from "../../base/memoized.ts";
import type { CodeRef, Route } from "../../model/project-map.ts";
import { type Served, servedKey } from "../access/access.ts";
import type { Code, Inspected } from "../access/code.ts";
import { type Tables, tableFinder } from "../tables/tables.ts";
import { type Client, clientsOf } from "./clients.ts";
import { type Anchor, anchorAt, anchorOf } from "./handlers.ts";
import { symbolAt } from "./table.ts";

/** The fields that `--detail` adds to a match. */
export interface RouteDetail extends Tables {
  /** The id of the handler, or of the symbol or file around one that has no name. Null if it is a library's. */
  handler: string | null;
  /** The id of each guard, outermost first, or its name if it is a library's or has none. */
  guards: string[];
  env: string[];
  clients: Client[];
}

type DetailFinder = (served: Served, guards: readonly CodeRef[]) => RouteDetail;

/** A resident process keeps a version's code, and with it what has been found there. */
const finders = new WeakMap<Code, DetailFinder>();

/** Returns the function that gives the detail of a route or a page. */
export async function detailFinder(project: Inspected, code: Code): Promise<DetailFinder> {
  const known = finders.get(code);
  if (known) return known;
  const { uses, map } = project;
  const { resolver } = uses;
  const clients = clientsOf(resolver, map.routes, resolver.pathsWith("urls"));
  const finder = await tableFinder(project, code);
  const idOf = ({ symbols, ranges: [range] }: Anchor): string | undefined =>
    symbols[0]?.id ?? (range && (symbolAt(range.file, range.from)?.id ?? range.file.path));

  const detailOf: DetailFinder = (served, chain) => {
    const { method, url, file, line, handled_by } = served;
    const handler = handled_by ? anchorOf(uses, handled_by) : anchorAt(uses, file, line);
    const { ranges, ...tables } = finder.of(served, chain);
    const lines = Map.groupBy(ranges, (range) => range.file.path);
    const env = map.env.filter(({ reads }) =>
      reads.some((read) => lines.get(read.file)?.some(({ from, to }) => from <= read.line && read.line <= to)),
    );
    const isSame = (route: Route): boolean => route.method === method && route.url === url && route.file === file;
    const main = line === undefined ? handler.symbols.find(({ definition }) => definition.exported) : undefined;
    return {
      handler: (handled_by ? undefined : main?.id) ?? idOf(handler) ?? null,
      guards: [...new Set(chain.map((guard) => anchorOf(uses, guard).symbols[0]?.id ?? guard.name))],
      ...tables,
      env: env.map(({ name }) => name),
      clients: map.routes
        .filter(isSame)
        .flatMap((route) => clients.get(route) ?? [])
        .sort((a, b) => Number(a.possible ?? false) - Number(b.possible ?? false)),
    };
  };
  const details = new Map<string, RouteDetail>();
  const remembering: DetailFinder = (served, chain) =>
    memoized(() => detailOf(served, chain), details)(`${chain.length} ${servedKey(served)}`);
  finders.set(code, remembering);
  return remembering;
}
