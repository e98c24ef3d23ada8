// What runs the code on a line: the symbol around it, a route whose inline handler it is, or the senders of an event.
import { isTerm } from "../../analysis/extract/terms.ts";
import { dirOf, isWithin } from "../../base/files/paths.ts";
import { append } from "../../base/lists.ts";
import { memoized } from "../../base/memoized.ts";
import { hostOf, isTestCode, languageOf } from "../../languages/list.ts";
import { BY_SYMBOL, type Dispatch, MODULES, QUEUED, SCRIPT, type Signal, WRITTEN } from "../../model/dispatch.ts";
import type { Route } from "../../model/project-map.ts";
import type { Client } from "../symbols/clients.ts";
import { rangeAt } from "../symbols/handlers.ts";
import { holderOf, type Site } from "../symbols/meaning.ts";
import type { Sender, Signals } from "../symbols/signals.ts";
import { type Declared, type FileTable, firstLine, isCode, isTopLevel, isType } from "../symbols/table.ts";
import { tracked, trackedOnce } from "../symbols/tracked.ts";
import type { Uses } from "../symbols/uses.ts";
import { is } from "../symbols/values.ts";
import { Entrances } from "./entrances.ts";
import { type Edge, type Node, originsOf, type Row, type Virtual } from "./nodes.ts";
import type { Requests } from "./requests.ts";
import type { View } from "./view.ts";

/** What a reference uses. To name a class or a function is not to run it, whereas a value has been computed. */
export type Used = "type" | "code" | "value";

/** What lies around each line of a file. */
interface Surroundings {
  holders: (Declared | undefined)[];
  /** The top-level variables whose declaration it is in. One declaration may have several. */
  variables: Map<number, Declared[]>;
  /** Whether it is in a function with no name. */
  inCallback: boolean[];
  /** The signals whose call or block it is in. */
  blocks: Map<number, Signal[]>;
}

/** More variables than this on one line are those of minified code, and not of one declaration. */
const VARIABLES_OF_A_DECLARATION = 16;

const JOBS: Virtual = { kind: "jobs" };

/** Finds the edges from a place in the source. */
export class Places {
  readonly entrances: Entrances;
  readonly signals: Signals;
  readonly #requests: Requests;
  readonly #uses: Uses;
  readonly #view: View;

  constructor(uses: Uses, view: View, signals: Signals, requests: Requests) {
    this.entrances = new Entrances(uses, view);
    this.signals = signals;
    this.#requests = requests;
    this.#uses = uses;
    this.#view = view;
  }

  /** The rows of a file's language. */
  readonly rowsOf = memoized((path: string): Dispatch | undefined => this.signals.rows.get(languageOf(path)?.id ?? ""));

  readonly #around = tracked((file: FileTable): Surroundings => {
    const around: Surroundings = { holders: [], variables: new Map(), inCallback: [], blocks: new Map() };
    for (const symbol of file.symbols)
      for (let line = firstLine(symbol); line <= symbol.definition.endLine; line++) around.holders[line] = symbol;
    for (const symbol of file.symbols.filter(
      (each) => !each.parent && /^(?:variable|constant)$/.test(each.definition.kind),
    ))
      for (let line = firstLine(symbol); line <= symbol.definition.endLine; line++)
        append(around.variables, line, symbol);
    for (const [from, to] of this.#uses.resolver.body(file).callbacks ?? [])
      for (let line = from + 1; line <= to; line++) around.inCallback[line] = true;
    for (const signal of this.signals.in(file).filter(({ role }) => role === "registers" || role === "defers")) {
      const { from, to } = signal.from
        ? { from: signal.from, to: signal.line }
        : rangeAt(this.#uses, file, signal.line);
      for (let line = from; line <= to; line++) append(around.blocks, line, signal);
    }
    return around;
  });

  /** The symbols that a signal names on the channel of symbols. */
  #symbolsNamed(file: FileTable, { names, line }: Signal): Declared[] {
    const scope = { file, at: this.#around(file).holders[line] };
    return names.flatMap((name) => {
      const found = this.#uses.resolver
        .evaluate(name, scope)
        .flatMap((value) => (is("symbol", value) ? value.symbol : []));
      // The name may have been written with its module or its outer class.
      return found.length > 0
        ? found
        : this.#uses.resolver.named(name).filter((each) => isType(each) || isTopLevel(each));
    });
  }

  /** The edges to some senders. */
  toSenders(senders: readonly Sender[], possible: boolean): Edge[] {
    return senders.flatMap(({ file, signal }) =>
      this.at(file, signal.line).map((edge) => ({ ...edge, possible: possible || edge.possible === true })),
    );
  }

  /** The edges to the places that load a module along with all others that fit a pattern. */
  ofPattern(path: string): Edge[] {
    const importers = this.#uses.resolver.imports.importersOf(path);
    const senders = this.signals.senders(MODULES, [path]).filter(({ file }) => importers.includes(file.path));
    return this.toSenders(senders, true).map((edge) => ({ ...edge, holds: true, isIncidental: true }));
  }

  /** The places that a node `senders` stands for. */
  readonly sendersOf = tracked((key: string): Sender[] => {
    const [channel = "", ...names] = key.split("\n");
    return this.signals.senders(channel, names);
  });

  /** The edges from an association that passes a kind of write on, to the writers of the class that declares it. */
  ofOwnWriters({ file, reference }: Site, kind: string): Edge[] {
    const signals = this.#around(file).blocks.get(reference.line) ?? [];
    return signals
      .filter(({ channel, names, role }) => channel === WRITTEN && role === "registers" && names.includes(kind))
      .flatMap((signal) => this.#received(file, signal));
  }

  /** The edges from the code that receives a signal to all that send it. */
  #received(file: FileTable, signal: Signal): Edge[] {
    const { channel, names, role } = signal;
    if (channel === WRITTEN) {
      const holder = this.#around(file).holders[signal.line];
      const model = holder && isType(holder) ? holder : holder?.parent;
      return model
        ? names.map((key) => ({ to: { kind: "writers", symbol: model, key }, possible: role !== "defers" }))
        : [];
    }
    const key = [channel, ...names].join("\n");
    const sent = (): Virtual[] => (this.sendersOf(key).length > 0 ? [{ kind: "senders", key }] : []);
    const nodes = channel === BY_SYMBOL ? this.#symbolsNamed(file, signal).map(originsOf) : sent();
    return nodes.map((to) => ({ to, possible: role !== "defers", holds: channel === BY_SYMBOL }));
  }

  readonly #handlersIn = tracked((file: FileTable) =>
    Map.groupBy(
      this.signals.in(file).filter(({ role }) => role === "handles"),
      ({ line }) => this.#around(file).holders[line],
    ),
  );

  /** The edges from a symbol to the senders of what it, or its class, handles. */
  ofHandler(symbol: Declared): Edge[] {
    const { file, parent } = symbol;
    const handlers = this.#handlersIn(file);
    const signals = [...(handlers.get(symbol) ?? []), ...((parent && isType(parent) && handlers.get(parent)) || [])];
    return signals.flatMap((signal) => this.#received(file, signal));
  }

  /** The edges to whatever runs a line. Registering a function, or a block, is not running it. */
  at(file: FileTable, line: number, site?: Site): Edge[] {
    const holder = site ? holderOf(site) : this.#around(file).holders[line];
    const ranges = this.entrances.anchorsIn(file.path).byLine.get(line) ?? [];
    const blocks = this.#around(file).blocks.get(line) ?? [];
    const received = blocks.flatMap((signal) => this.#received(file, signal));
    const isOutside = (from: number): boolean => !holder || holder.definition.line <= from;
    const isHandlers = (symbols: readonly Declared[]): boolean => symbols.some((each) => each === holder);
    const isInline =
      ranges.some(({ from, isRegistration }) => !isRegistration && isOutside(from)) &&
      !ranges.some(({ symbols }) => isHandlers(symbols));
    const isDeferred =
      blocks.some((signal) => signal.role === "defers" && isOutside(signal.line)) &&
      received.some(({ possible }) => !possible);
    const isScript = !holder && blocks.some(({ channel }) => channel === SCRIPT);
    const entered = ranges
      .filter(({ symbols }) => !isHandlers(symbols))
      .flatMap(({ entrances }) => entrances.map((to): Edge => ({ to })));
    const variables = this.#around(file).variables.get(line) ?? [];
    const isShared = variables.length <= VARIABLES_OF_A_DECLARATION && (!holder || variables.includes(holder));
    const holders =
      isInline || isDeferred || isScript ? [] : new Set([holder ?? file.path, ...(isShared ? variables : [])]);
    return [...entered, ...received, ...[...holders].map((to) => ({ to, line }))];
  }

  /** Whether a call runs as soon as its file is loaded. */
  #runsOnLoad(site: Site): boolean {
    const { file, reference } = site;
    if (reference.use !== "call" || this.rowsOf(file.path)?.loading === "use") return false;
    for (let holder = holderOf(site); holder; holder = holder.parent) {
      const { kind, static: isStatic } = holder.definition;
      if (isCode(holder) || kind === "component" || (kind === "field" && !isStatic)) return false;
    }
    const { inCallback, blocks } = this.#around(file);
    return !inCallback[reference.line] && !blocks.get(reference.line)?.some(({ channel }) => channel === SCRIPT);
  }

  /** The test code that has queued jobs run, unless a setting has every test run them. */
  readonly runningJobs = trackedOnce((): Sender[] => {
    const runs = (name: string): Sender[] => this.signals.senders(QUEUED, [name]);
    return runs("always").length === 0 ? runs("run").filter(({ file }) => isTestCode(file.path)) : [];
  });

  readonly #queuingLines = tracked((file: FileTable) => {
    const signals = this.signals.in(file).filter(({ channel, names }) => channel === QUEUED && names.includes("job"));
    return new Map(signals.map(({ line, names }) => [line, names]));
  });

  /** The edges to whatever runs a reference. */
  ofSite(site: Site, used: Used): Edge[] {
    const { file, reference } = site;
    const holder = holderOf(site);
    // A type does nothing when a file is loaded.
    if (!holder && reference.use === "type" && !isTestCode(file.path)) return [];
    const isCall = reference.use === "call";
    const isDeferred = this.#around(file).inCallback[reference.line] === true;
    const isBody = holder !== undefined && isCode(holder);
    const holds = isBody ? !isCall && used === "type" : isDeferred || (!isCall && used !== "value");
    const isQueued =
      isTerm("get", reference.term) && this.#queuingLines(file).get(reference.line)?.includes(reference.term[2]);
    const queued = isQueued && !isTestCode(file.path) && this.runningJobs().length > 0 ? JOBS : undefined;
    const edges = this.at(file, reference.line, site).map((edge) => ({ ...edge, holds, ...(queued && { queued }) }));
    const isLoaded = holder && edges.some(({ to }) => to === holder) && this.#runsOnLoad(site);
    return isLoaded ? [...edges, { to: file.path, line: reference.line, isIncidental: true, loads: true }] : edges;
  }

  /** The edges to the test code at some places. */
  toClients(clients: readonly Client[]): Edge[] {
    return clients.flatMap(({ file: path, line, possible = false }) => {
      const file = this.#uses.resolver.file(path);
      return (file ? this.at(file, line) : []).map((edge) => ({ ...edge, possible, isIncidental: true }));
    });
  }

  /** The edges from a row to the tests that request it, and to the code that registers it. */
  entering(row: Row): Edge[] {
    if (!("line" in row))
      return this.toClients(this.#requests.visiting(row)).map((edge) => ({ ...edge, possible: true }));
    const file = this.#uses.resolver.file(row.file);
    const holder = file && this.#around(file).holders[row.line];
    const registration: Edge = { to: holder ?? row.file, possible: true, isIncidental: true, holds: true };
    if (!("url" in row)) return [registration, { ...registration, to: row.file }];
    return [
      ...this.toClients(this.#requests.of(row satisfies Route)),
      ...(holder && !this.entrances.isHandler(holder) ? [{ ...registration, registers: "code" } as const] : []),
      { ...registration, to: row.file, registers: "module" },
    ];
  }

  /** The edges to the pages that a file is, or is around. */
  readonly toPages = tracked((path: string): Edge[] =>
    this.entrances.ofWholeFile(path, this.rowsOf(path)?.layouts?.test(path) === true).map((to) => ({ to })),
  );

  /** The edges to those from any code of the file. */
  ofWholeFile(path: string): Edge[] {
    const edges = this.toPages(path);
    return edges.length > 1 ? [{ to: { kind: "pages", key: path } }] : edges;
  }

  /** The edge from a function that runs when its file is loaded. */
  ofInitializer({ file, definition, parent }: Declared): Edge[] {
    const isOne =
      !parent && definition.owner === undefined && this.rowsOf(file.path)?.initializers?.test(definition.name);
    return isOne ? [{ to: file.path, line: definition.line, isIncidental: true }] : [];
  }

  /** The files from which a module imports what it uses only as types, or else those from which it imports the rest. */
  readonly #importedFrom = memoized((asTypes: boolean) =>
    tracked((file: FileTable): ReadonlySet<string> => {
      const { resolver } = this.#uses;
      const bindings = (file.head.imports ?? []).filter(({ name }) => {
        const uses = resolver.body(file).named(name);
        return asTypes === (uses.length > 0 && uses.every(({ use }) => use === "type"));
      });
      const found = bindings
        .flatMap(({ term }) => [term, isTerm("get", term) ? term[1] : term])
        .flatMap((term) => resolver.evaluate(term, { file, at: undefined }));
      return new Set(
        found.flatMap((each) => (is("module", each) ? each.paths : is("symbol", each) ? each.symbol.file.path : [])),
      );
    }),
  );

  /** Whether a module takes only types from a file, so that compiling it drops the import. Decorators may keep a type. */
  #takesOnlyTypes(importer: string, path: string): boolean {
    const { resolver } = this.#uses;
    const file = this.rowsOf(importer)?.erasesTypes ? resolver.file(importer) : undefined;
    if (!file || !this.#importedFrom(true)(file).has(path)) return false;
    if (file.symbols.some((each) => firstLine(each) < each.definition.line)) return false;
    return !resolver.imports.edgesOf(importer)?.reexports.includes(path) && !this.#importedFrom(false)(file).has(path);
  }

  /** The files that loading a file's package or module runs it for. */
  #loaders(path: string): readonly string[] {
    const { imports } = this.#view;
    const { importersOf } = imports;
    const language = languageOf(path);
    if (this.rowsOf(path)?.loading === "package") {
      const siblings = this.#view.filesIn(dirOf(path)).filter((file) => languageOf(file) === language);
      return isTestCode(path) ? siblings.filter(isTestCode) : [...siblings, ...importersOf(path)];
    }
    const loadsPackage = (file: string): boolean => isWithin(dirOf(path), file);
    const ofPackage = language?.isPackageIndex?.(path)
      ? [...imports.graph].filter(([, { targets }]) => targets.some(loadsPackage))
      : [];
    const importers = importersOf(path).filter((importer) => !this.#takesOnlyTypes(importer, path));
    return [...importers, ...ofPackage.map(([file]) => file)];
  }

  /** Module-level code runs for whoever loads its file. A template, or an embedded file, runs for whoever names it. */
  ofModule(path: string): Edge[] {
    // A module that holds only other types is a namespace, which says nothing of the file.
    const types =
      this.#uses.resolver
        .file(path)
        ?.symbols.filter(
          (each) => isType(each) && !(each.definition.kind === "module" && each.children.every(isType)),
        ) ?? [];
    const isLoadedByUse = this.rowsOf(path)?.loading === "use" && types.length > 0;
    const loaders: readonly Node[] = hostOf(path) ? [] : isLoadedByUse ? types : this.#loaders(path);
    return [
      ...loaders.map((to): Edge => ({ to, isIncidental: true, loads: isLoadedByUse })),
      ...this.toSenders(this.signals.naming(path), false),
      ...this.ofWholeFile(path).map((edge) => ({ ...edge, loads: true })),
    ];
  }
}
