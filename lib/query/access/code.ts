// The project's code as flows. The symbol index says what their names mean.
import { isTerm } from "../../analysis/extract/terms.ts";
import type { Language } from "../../analysis/language.ts";
import { Failure } from "../../base/failure.ts";
import { memoized } from "../../base/memoized.ts";
import { isTestCode, languageOf } from "../../languages/list.ts";
import type { AccessRules, Codebase, Placed } from "../../model/access.ts";
import {
  allOf,
  type Flow,
  type FlowClass,
  type FlowFunction,
  type Get,
  headOf,
  type Invocation,
  keyed,
  type Name,
  NOTHING,
  nameOf,
  spell,
} from "../../model/flow.ts";
import type { Program } from "../../model/program.ts";
import type { Handled, ProjectMap } from "../../model/project-map.ts";
import type { SourceFile } from "../../model/sources.ts";
import type { Reference } from "../../model/symbols.ts";
import { lastName } from "../index/rows.ts";
import { isStandIn } from "../symbols/callees.ts";
import { membersOf, partsOf, supertypesOf } from "../symbols/members.ts";
import { type Declared, type FileTable, firstLine, isType } from "../symbols/table.ts";
import type { Uses } from "../symbols/uses.ts";
import { instanceOf, is } from "../symbols/values.ts";
import { FileFlow } from "./file-flow.ts";

/** One state of a project, today's or a past one. */
export interface Inspected<Mapped = ProjectMap> {
  uses: Uses;
  map: Mapped;
  paths: readonly string[];
  /** It may throw. */
  read(path: string): string;
  /** Gives a file's flow, by lowering it unless that has been done for the same content. */
  stored?: ((file: SourceFile, lower: () => Program) => FileFlow) | undefined;
  /** The setting `guards`. */
  guards?: readonly string[] | undefined;
}

type Rules = AccessRules & { lower?: ((text: string, path: string) => Program) | undefined };

const MAX_TEXT_DEPTH = 4;

/** Reads files as they are asked for, each once. */
export class Code implements Codebase {
  readonly uses: Uses;
  readonly paths: readonly string[];
  readonly read: (path: string) => string;
  /** The files that have been read, or found by a name that they use. */
  readonly consulted = new Set<string>();
  readonly #rules: ReadonlyMap<string, Rules>;
  readonly #stored: NonNullable<Inspected["stored"]>;
  readonly #symbols = new WeakMap<Flow, Declared>();
  readonly #meanings = new WeakMap<Flow, Declared[]>();

  constructor(
    { uses, paths, read, stored = (_, lower) => new FileFlow(lower()) }: Inspected<unknown>,
    rules: ReadonlyMap<string, Rules>,
  ) {
    this.uses = uses;
    this.paths = paths;
    this.#rules = rules;
    this.#stored = stored;
    this.read = (path) => {
      this.consulted.add(path);
      try {
        return read(path)
          .replace(/^\uFEFF/, "")
          .replace(/\r\n?/g, "\n");
      } catch (error) {
        if (error instanceof Failure && error.code !== "file_inaccessible") throw error;
        return "";
      }
    };
  }

  /** The rules of a file's language. */
  rulesOf(path: string): Rules | undefined {
    return this.#rules.get(languageOf(path)?.id ?? "");
  }

  /** A file that the index could not read is not parsed, since it could kill this process as it did the index's. */
  readonly fileAt = memoized((path: string): FileFlow => {
    this.consulted.add(path);
    const source = this.uses.resolver.imports.linked.sources.byPath.get(path);
    const lower = this.rulesOf(path)?.lower;
    if (!source || !lower || !this.uses.resolver.file(path) || this.#gapOf(path)) return new FileFlow([]);
    return this.#stored(source, () => lower(this.read(path), path));
  });

  /** Why the index has read nothing of a file, if that is so. */
  #gapOf(path: string): string | undefined {
    const file = this.uses.resolver.file(path);
    return file?.symbols.length === 0 ? file.head.gap : undefined;
  }

  /** Whether a file has a dotted name from a module that does not parse. */
  isFromBroken(path: string, name: string): boolean {
    const { resolver } = this.uses;
    const file = resolver.pathsWith("gap").length > 0 ? resolver.file(path) : undefined;
    let term = file?.head.imports?.find((each) => `${name}.`.startsWith(`${each.name}.`))?.term;
    while (isTerm("get", term)) term = term[1];
    const modules = file && term ? resolver.evaluate(term, { file, at: undefined }) : [];
    return modules.some((each) => is("module", each) && each.paths.some((at) => this.#gapOf(at)?.startsWith("syntax")));
  }

  flowOf(path: string): Flow {
    return this.fileAt(path).flow;
  }

  around({ file, flow }: Placed): Flow[] {
    return this.fileAt(file).around(flow);
  }

  /** The only value of a variable of the functions around a use. That of a parameter is what its only caller passes. */
  capturedBy(file: string, use: Name): Placed | undefined {
    return this.#captured(file)(use);
  }

  readonly #captured = memoized((file: string) => memoized((use: Name) => this.#capture(file, use)));

  #capture(file: string, use: Name): Placed | undefined {
    const source = this.fileAt(file);
    const flow = source.capturedBy(use);
    if (flow) return { file, flow };
    const owner = source
      .around(use)
      .find((each) => each.kind === "function" && each.parameters.some(({ target }) => nameOf(target) === use.name));
    if (
      owner?.kind !== "function" ||
      source
        .mentions(use.name)
        .some((each) => each.kind === "name" && source.assignmentOf(each) && source.around(each).includes(owner))
    )
      return undefined;
    const at = owner.parameters.findIndex(({ target }) => nameOf(target) === use.name);
    const call = owner.parameters[at]?.isRest ? undefined : this.#onlyCallOf(file)(owner);
    const given =
      call &&
      (keyed(
        call.flow.args.filter(({ kind }) => kind === "pair"),
        use.name,
      ) ??
        call.flow.args[at]);
    return call && given && given.kind !== "pair" ? { file: call.file, flow: given } : undefined;
  }

  readonly #onlyCallOf = memoized((path: string) =>
    memoized(({ name, line }: FlowFunction): Placed<Invocation> | undefined => {
      const symbols = this.uses.resolver.file(path)?.symbols ?? [];
      const symbol = symbols.find(({ definition }) => definition.name === name && definition.line === line);
      const [only, other] = symbol ? this.uses.of(symbol).filter(({ file }) => !isStandIn(file.path)) : [];
      if (!only || other || only.certainty !== "certain") return undefined;
      const source = this.fileAt(only.file.path);
      const head = source.mentions(name ?? "").find((each) => each.line === only.reference.line);
      const flow = head && source.callOf(head);
      return flow && { file: only.file.path, flow };
    }),
  );

  /** A symbol's function or class, or the expression that first sets it. */
  readonly codeOf = memoized((symbol: Declared): Flow | undefined => {
    const { name, line, kind } = symbol.definition;
    const lines = Array.from({ length: line - firstLine(symbol) + 1 }, (_, at) => line - at);
    const near = lines.flatMap((each) => this.fileAt(symbol.file.path).declaredAt(each));
    const isUnnamed = name === "default" || kind === "constructor";
    const { flow } = near.find((each) => each.name === name) ?? (isUnnamed ? near[0] : undefined) ?? {};
    if (flow?.kind === "class") this.#symbols.set(flow, symbol);
    if (flow?.kind === "set" && flow.target.kind === "list") return undefined;
    return flow?.kind === "set" || flow?.kind === "pair" ? flow.value : flow;
  });

  /** The symbol of a class. */
  symbolOf({ file, flow }: Placed<FlowClass>): Declared | undefined {
    const namesakes = this.uses.resolver.file(file)?.symbols.filter(isType) ?? [];
    return this.#symbols.get(flow) ?? namesakes.find(({ definition }) => definition.line === flow.line);
  }

  /** What a name stands for. Of the overrides of a method, those in tests and mocks are left out. */
  symbolsAt(path: string, use: Name | Get): Declared[] {
    const found = this.#meanings.get(use) ?? this.#lookUp(path, use);
    this.#meanings.set(use, found);
    return found;
  }

  /** The index's reference for a name on a line. */
  referenceAt(file: FileTable, name: string, line: number): Reference | undefined {
    return this.uses.resolver
      .body(file)
      .named(name)
      .find((each) => each.line === line);
  }

  #lookUp(path: string, { name, line }: Name | Get): Declared[] {
    const { resolver } = this.uses;
    const file = resolver.file(path);
    if (!file) return [];
    const reference = this.referenceAt(file, name, line) ?? this.referenceAt(file, `${name}Attribute`, line);
    const usages = reference ? this.uses.by({ file, reference }) : [];
    const real = usages.filter(({ target }) => target.file === file || !isStandIn(target.file.path));
    const having = (certainty: string): Declared[] =>
      real.flatMap((each) => (each.certainty === certainty && !each.target.definition.abstract ? each.target : []));
    const [certain, dispatched, unsettled] = [having("certain"), having("dispatched"), having("unsettled")];
    const abstract = real.flatMap(({ target }) => (isType(target) ? target : []));
    // A long name that only one symbol has is hardly a coincidence.
    const unique = unsettled.length === 1 && /[a-z][A-Z_]\w{3}/.test(name) ? unsettled : [];
    return [certain, dispatched, abstract, unique].find(({ length }) => length > 0) ?? [];
  }

  /** The members of a type with a name, inherited ones included. */
  membersOf(type: Declared, name: string): Declared[] {
    return this.#membersOf(type)(name);
  }

  readonly #membersOf = memoized((type: Declared) =>
    memoized((name: string) =>
      this.uses.resolver.named(name).length === 0
        ? []
        : membersOf(this.uses.resolver, instanceOf(type), name).flatMap((each) =>
            is("symbol", each) && !each.possible && !each.symbol.definition.abstract ? each.symbol : [],
          ),
    ),
  );

  /** A type and the project's types that it inherits from, nearest first. */
  readonly supertypesOf = memoized((type: Declared): Declared[] => [...supertypesOf(this.uses.resolver, type)]);

  /** The declarations of those types. */
  readonly classesOf = memoized((type: Declared): Placed<FlowClass>[] =>
    this.supertypesOf(type)
      .flatMap((each) => (/\bpartial\b/.test(each.definition.signature) ? partsOf(this.uses.resolver, each) : each))
      .flatMap((each) => {
        const flow = this.codeOf(each);
        return flow?.kind === "class" ? { file: each.file.path, flow } : [];
      }),
  );

  /** The bases of a class that are not the project's, as their libraries spell them. */
  libraryBases({ file, flow }: Placed<FlowClass>): string[] {
    const { imports = [] } = this.uses.resolver.file(file)?.head ?? {};
    return flow.bases.flatMap((base) => {
      if (this.resolve({ file, flow: base }).length > 0) return [];
      const term = base.kind === "name" ? imports.find(({ name }) => name === base.name)?.term : undefined;
      return lastName(term, []) ?? spell(base);
    });
  }

  lineage(type: Placed<FlowClass>): Placed<FlowClass>[] {
    const symbol = this.symbolOf(type);
    return symbol ? this.classesOf(symbol) : [type];
  }

  hasMember({ file, flow }: Placed, names: readonly string[]): boolean {
    const head = headOf(flow);
    const types = head ? this.symbolsAt(file, head).filter(isType) : [];
    return types.some((type) => names.some((name) => this.membersOf(type, name).length > 0));
  }

  filesUsing(...names: string[]): string[] {
    const all = names.flatMap((name) => this.uses.resolver.pathsWith("uses", name));
    const paths = [...new Set(all)].filter((path) => !isTestCode(path)).sort();
    for (const path of paths) this.consulted.add(path);
    return paths;
  }

  resolve({ file, flow }: Placed): Placed[] {
    const head = headOf(flow);
    const found = (head ? this.symbolsAt(file, head) : []).flatMap((symbol) => {
      const declared = symbol.definition.kind === "constructor" ? (symbol.parent ?? symbol) : symbol;
      const code = this.codeOf(declared);
      return code ? { file: declared.file.path, flow: code } : [];
    });
    if (found.length > 0 || flow.kind !== "name") return found;
    // A local variable is no symbol.
    const source = this.fileAt(file);
    const last = source.mentions(flow.name).findLast((each) => each.line <= flow.line && source.assignmentOf(each));
    const set = last && source.assignmentOf(last);
    return set ? [{ file, flow: set.value }] : [];
  }

  textsIn({ file, flow }: Placed, depth = 0): (string | undefined)[] {
    const within = (each: Flow): (string | undefined)[] => this.textsIn({ file, flow: each }, depth);
    if (flow.kind === "literal") return typeof flow.value === "string" ? [flow.value] : [];
    if (flow.kind === "list") return flow.items.flatMap(within);
    if (flow.kind === "pair") return within(flow.value);
    if (flow.kind === "function") return allOf("literal", flow.body ?? NOTHING).flatMap(within);
    if (flow.kind === "operation" && flow.operator === "+") {
      const parts = flow.operands.map(within);
      return [parts.every(([text, more]) => text !== undefined && more === undefined) ? parts.join("") : undefined];
    }
    const named = depth < MAX_TEXT_DEPTH && nameOf(flow) ? this.resolve({ file, flow }) : [];
    const found = named.flatMap((each) => (each.flow.kind === "class" ? [] : this.textsIn(each, depth + 1)));
    if (found.length > 0) return found;
    const given = flow.kind === "call" ? [...(flow.callee.kind === "get" ? [flow.callee.of] : []), ...flow.args] : [];
    const texts = given.flatMap(within).filter((each) => each !== undefined);
    return texts.length > 0 ? texts : [undefined];
  }
}

/** The languages of some routes, pages or entry points. */
export function languagesOf(rows: readonly (Handled & { file: string })[]): Language[] {
  const files = new Set(rows.flatMap(({ file, handled_by }) => [file, handled_by?.file ?? file]));
  return [...new Set([...files].flatMap((file) => languageOf(file) ?? []))];
}

/** Loads the rules of some languages, and returns the project's code. Unless it `parses`, every file seems empty. */
export async function codeOf(
  project: Inspected<unknown>,
  languages: readonly Language[],
  parses = true,
): Promise<Code> {
  const rules = new Map<string, Rules>();
  for (const language of languages) {
    const own = await language.loadAccess?.();
    if (own) rules.set(language.id, { ...own, lower: parses ? await own.loadLowering() : undefined });
  }
  return new Code(project, rules);
}
