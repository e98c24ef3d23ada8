// What a route or an entry point reads and writes, and the calls that lead there.
import { memoized } from "../../base/memoized.ts";
import { compareText } from "../../base/text.ts";
import type { CodeRef, Handled, ProjectMap, Site } from "../../model/project-map.ts";
import type { Orm } from "../../model/tables.ts";
import { type Code, codeOf, type Inspected, languagesOf } from "../access/code.ts";
import { isCodeNode, type Node, type Step, walk } from "../impact/walk.ts";
import { Callees, rangeOf } from "../symbols/callees.ts";
import { type Anchor, anchorAt, anchorOf, type Range } from "../symbols/handlers.ts";
import { type Declared, isCode, isType, symbolAt } from "../symbols/table.ts";
import type { Uses } from "../symbols/uses.ts";
import { Calls, type Followed } from "./calls.ts";
import { isNamedAsCheck } from "./checks.ts";
import { Queries, type TableUse } from "./queries.ts";

/** A route, a page or an entry point. */
export type Entrance = Handled & { file: string; line?: number | undefined; method?: string; url?: string };

/** A function on the way from a handler to a table. `tables` are its own queries. */
export interface TraceRow extends Site {
  id: string;
  depth: number;
  tables: TableUse[];
}

/** What an entrance reads and writes. */
export interface Tables {
  /** All of `reads` and `writes`. A model can be in both. */
  models: string[];
  reads: string[];
  writes: string[];
  /** The same for its guards, and for the checks of the caller that the handler calls. */
  guard_reads: string[];
  guard_writes: string[];
  /** Each row comes after the one that calls it. */
  trace: TraceRow[];
}

/** The trace goes to this many of the nearest functions for each table's reads, and for its writes. */
const TRACED_PER_TABLE = 2;

/** The methods of a view class that run only for requests which change something, by the HTTP methods of those. */
const CHANGING: readonly [member: RegExp, methods: RegExp][] = [
  [/create|^post$|^form_valid$/, /POST/],
  [/update|^put$|^patch$/, /PUT|PATCH/],
  [/destroy|^delete$/, /DELETE/],
];

function namesOf(found: readonly TableUse[], use?: TableUse["use"]): string[] {
  return [...new Set(found.flatMap((each) => (!use || each.use === use ? each.name : [])))].sort(compareText);
}

/** The reads and writes of a project's entrances. */
class TableFinder {
  readonly #uses: Uses;
  readonly #queries: Queries;
  readonly #callees: Callees;
  readonly #graph: Calls;
  readonly #handlers: ReadonlySet<string>;

  constructor(uses: Uses, map: ProjectMap, queries: Queries) {
    this.#uses = uses;
    this.#queries = queries;
    this.#callees = new Callees(uses);
    this.#graph = new Calls(this.#callees, queries, map.entry_points);
    this.#handlers = new Set(map.routes.map(({ handled_by }) => `${handled_by?.file}:${handled_by?.line}`));
  }

  readonly #usesIn = memoized((node: Node): TableUse[] => {
    const [range, inner] = [rangeOf(node), this.#callees.innerOf(node)];
    const isModel = typeof node === "object" && "id" in node && this.#queries.schema.declaredBy(node) !== undefined;
    const found = range && !isModel ? this.#queries.in(range) : [];
    const own = found.filter(({ line }) => !inner.some(({ from, to }) => from <= line && line <= to));
    return [...Map.groupBy(own, ({ name, use }) => `${use} ${name}`).values()].flatMap(([first]) => first ?? []);
  });

  /** The members of a class that run when it handles a request: not those that other routes or methods have. */
  #membersFor(type: Declared, method = "ALL"): Declared[] {
    const runs = ({ file, definition: { name, line } }: Declared): boolean =>
      !this.#handlers.has(`${file.path}:${line}`) &&
      (method === "ALL" || CHANGING.every(([member, methods]) => !member.test(name) || methods.test(method)));
    return type.children.filter((each) => isCode(each) && runs(each));
  }

  /** What a library's generic view does with the model that its subclass names. */
  #usesOfView(type: Declared, { method = "ALL", url = "" }: Entrance): TableUse[] {
    const table = this.#queries.heldBy(type);
    if (!table) return [];
    const { signature, line } = type.definition;
    const writes = method === "ALL" ? /(?:Create|Update|Delete)View/.test(signature) : !/GET|HEAD|OPTIONS/.test(method);
    const creates =
      /CreateView/.test(signature) || (writes && !/[<{:]/.test(url.replace(/[^/]+\/.*(?=\/[^/]+\/?$)/, "")));
    const uses = [...(creates ? [] : (["read"] as const)), ...(writes ? (["write"] as const) : [])];
    return uses.map((use) => ({ name: table.name, use, line }));
  }

  #nodesOf({ symbols, ranges }: Anchor, method?: string): Node[] {
    const isCovered = ({ file, from, to }: Range): boolean =>
      symbols.some(
        (each) => each.file === file && !isType(each) && each.definition.line <= from && to <= each.definition.endLine,
      );
    return [
      ...symbols.flatMap((each) => (isType(each) ? [each, ...this.#membersFor(each, method)] : each)),
      ...ranges.filter((range) => !isCovered(range)).map((range) => this.#callees.linesOf(range)),
    ];
  }

  #walk(from: readonly Node[], passes: (edge: Followed) => boolean): Map<Node, Step> {
    return walk(this.#graph, new Map(from.map((node) => [node, { depth: 0, via: undefined }])), passes);
  }

  /** The code of an entrance's handler, and that of its guards. A filter in the handler's own class is a part of it. */
  #startOf(entrance: Entrance, chain: readonly CodeRef[]): { own: Node[]; guards: Node[] } {
    const { handled_by, file, line, method } = entrance;
    const handler = handled_by ? anchorOf(this.#uses, handled_by) : anchorAt(this.#uses, file, line);
    const guards = chain.flatMap((guard) => this.#nodesOf(anchorOf(this.#uses, guard)));
    const [first] = handler.symbols;
    const owner = first && (isType(first) ? first : first.parent);
    const filters = guards.filter(
      (node) =>
        owner &&
        isType(owner) &&
        (node as Declared).parent === owner &&
        !isNamedAsCheck((node as Declared).definition.name),
    );
    // An action that has no method of its own is placed at its class.
    const isImplicit =
      first &&
      isType(first) &&
      handled_by &&
      !handled_by.name.endsWith(first.definition.name) &&
      !this.#queries.heldBy(first);
    const own = [
      ...(isImplicit ? [first] : this.#nodesOf(handler, method)),
      ...filters,
      ...(first ? this.#queries.loadersOf(first) : []),
    ];
    return { own, guards: guards.filter((node) => !own.includes(node)) };
  }

  /** What the handler runs, and its queries by the node that makes them. */
  #ofHandler(
    entrance: Entrance,
    own: readonly Node[],
    guards: readonly Node[],
  ): { reached: Map<Node, Step>; found: Map<Node, TableUse[]> } {
    const reached = this.#walk(own, ({ to, isCheck }) => !isCheck && !guards.includes(to));
    const implied = (node: Node): TableUse[] => {
      if (node !== own[0] || typeof node === "string" || !isCodeNode(node)) return [];
      return isType(node) ? this.#usesOfView(node, entrance) : this.#queries.boundTo(node);
    };
    return {
      reached,
      found: new Map([...reached.keys()].map((node) => [node, [...implied(node), ...this.#usesIn(node)]])),
    };
  }

  /** The queries of a handler alone, nearest first. */
  queriesOf(entrance: Entrance): (TableUse & Site)[] {
    const { own, guards } = this.#startOf(entrance, entrance.guarded_by ?? []);
    return [...this.#ofHandler(entrance, own, guards).found].flatMap(([node, found]) =>
      found.map((each) => ({ ...each, file: rangeOf(node)?.file.path ?? entrance.file })),
    );
  }

  /** The shortest ways from a handler to each table, as a tree in the order of the calls. */
  #traceOf(reached: ReadonlyMap<Node, Step>, found: ReadonlyMap<Node, TableUse[]>): TraceRow[] {
    const roots = [...reached].flatMap(([node, { depth }]) => (depth === 0 ? node : []));
    const callerOf = (node: Node): Node | undefined =>
      reached.get(node)?.via ??
      (roots.includes(node) ? undefined : roots.find((root) => this.#graph.of(root).some(({ to }) => to === node)));
    const kept = new Set<Node>(roots.slice(0, 1));
    const counts = new Map<string, number>();
    for (const [node, uses] of found) {
      const keys = uses.map(({ name, use }) => `${use} ${name}`);
      if (keys.some((key) => (counts.get(key) ?? 0) < TRACED_PER_TABLE))
        for (let each: Node | undefined = node; each; each = callerOf(each)) kept.add(each);
      for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
    }
    const called = Map.groupBy(kept, callerOf);
    const rowsOf = (node: Node, depth: number): TraceRow[] => {
      const range = rangeOf(node);
      if (!range) return [];
      const symbol = typeof node === "object" && "id" in node ? node : undefined;
      const id = (symbol ?? symbolAt(range.file, range.from))?.id ?? range.file.path;
      const row = {
        id,
        file: range.file.path,
        line: symbol?.definition.line ?? range.from,
        depth,
        tables: found.get(node) ?? [],
      };
      const inner = (called.get(node) ?? []).toSorted(
        (a, b) => (reached.get(a)?.line ?? 0) - (reached.get(b)?.line ?? 0),
      );
      return [row, ...inner.flatMap((each) => rowsOf(each, depth + 1))];
    };
    return (called.get(undefined) ?? []).flatMap((root) => rowsOf(root, 0));
  }

  /** All that an entrance with these guards reads and writes, and the lines that it can run. */
  of(entrance: Entrance, chain: readonly CodeRef[]): Tables & { ranges: Range[] } {
    const { own, guards } = this.#startOf(entrance, chain);
    const { reached, found } = this.#ofHandler(entrance, own, guards);
    const checks = [...reached.keys()].flatMap((node) =>
      this.#graph.of(node).flatMap(({ to, isCheck }) => (isCheck ? to : [])),
    );
    const guarding = [...this.#walk([...guards, ...checks], ({ to }) => !own.includes(to)).keys()];
    const [direct, byGuards] = [[...found.values()].flat(), guarding.flatMap(this.#usesIn)];
    return {
      models: namesOf(direct),
      reads: namesOf(direct, "read"),
      writes: namesOf(direct, "write"),
      guard_reads: namesOf(byGuards, "read"),
      guard_writes: namesOf(byGuards, "write"),
      trace: this.#traceOf(reached, found),
      ranges: [...reached.keys(), ...guarding].flatMap((node) => rangeOf(node) ?? []),
    };
  }
}

/** Loads the rows of a project's languages, and returns the finder. `code` is the project's, if it has been read already. */
export async function tableFinder(project: Inspected, read?: Code): Promise<TableFinder> {
  const { uses, map } = project;
  const languages = languagesOf([...map.routes, ...map.pages, ...map.entry_points]);
  const orms = new Map<string, readonly Orm[]>();
  for (const language of languages) if (language.loadOrms) orms.set(language.id, await language.loadOrms());
  return new TableFinder(uses, map, new Queries(read ?? (await codeOf(project, languages)), map.models, orms));
}
