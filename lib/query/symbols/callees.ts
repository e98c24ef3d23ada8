// What some code can run: the edges from a symbol, or from the lines of a function with no name, to the symbols that it uses.
import { isTerm } from "../../analysis/extract/terms.ts";
import { memoized } from "../../base/memoized.ts";
import { isTestCode } from "../../languages/list.ts";
import { BY_SYMBOL } from "../../model/dispatch.ts";
import { FOREIGN, type Reference } from "../../model/symbols.ts";
import type { Edge, Graph, Junction, Node } from "../impact/walk.ts";
import { usedName } from "../index/rows.ts";
import type { Range } from "./handlers.ts";
import { constructorsOf } from "./members.ts";
import { type Declared, firstLine, isCode, isPlainField, isType, symbolAt } from "./table.ts";
import type { Usage, Uses } from "./uses.ts";

/** An edge, with the use that makes it. */
export interface Call extends Edge {
  to: Declared;
  usage: Usage;
}

/** Some lines as a node. */
export interface Lines extends Junction {
  range: Range;
}

const SENDS = /^(?:send|publish(?:Event)?|dispatch|execute)(?:Async)?$/i;
const STAND_IN = /(?:^|[/_.])(?:mocks?|fakes?|stubs?|testhelpers?|testutils?)[/_.]/i;

/** Whether a file is a test, or stands in for real code in tests. */
export function isStandIn(path: string): boolean {
  return isTestCode(path) || STAND_IN.test(path);
}

/** The lines that run when a node does. For a class that is its head: its methods count when they are called. */
export function rangeOf(node: Node): Range | undefined {
  if (typeof node === "string") return undefined;
  if ("edges" in node) return (node as Partial<Lines>).range;
  const { file, definition, children } = node;
  return {
    file,
    from: firstLine(node),
    to: isType(node) && children.length > 0 ? definition.line : definition.endLine,
  };
}

function isObject({ definition: { value } }: Declared): boolean {
  return typeof value === "object" && value[0] === "object";
}

/** The graph from code to what it runs, worked out as far as it is walked. */
export class Callees implements Graph {
  readonly #uses: Uses;

  constructor(uses: Uses) {
    this.#uses = uses;
  }

  /** The node of some lines. */
  linesOf(range: Range): Lines {
    const lines: Lines = { range, edges: () => this.of(lines) };
    return lines;
  }

  /** The functions and methods within a function that some code names. They run when that does, and not with the function. */
  innerOf(node: Node): Range[] {
    if (typeof node === "string" || "edges" in node || !isCode(node)) return [];
    const { resolver } = this.#uses;
    const isNamed = ({ definition: { name, kind } }: Declared): boolean =>
      kind === "method" ? resolver.pathsWith("uses", name).length > 0 : resolver.body(node.file).named(name).length > 0;
    return node.children
      .filter((each) => (isCode(each) || isType(each)) && isNamed(each))
      .flatMap(({ file, definition: { line, endLine } }) =>
        line > node.definition.line ? { file, from: line, to: endLine } : [],
      );
  }

  /** The code that a framework runs for a command or an event of a class. */
  readonly #handlersOf = memoized((type: Declared): Declared[] => {
    const { resolver } = this.#uses;
    const { name } = type.definition;
    return resolver.filesWith("uses", name).flatMap((file) =>
      (resolver.body(file).signals ?? [])
        .filter(({ role, channel, names }) => role === "handles" && channel === BY_SYMBOL && names.includes(name))
        .flatMap(({ line }) => symbolAt(file, line) ?? [])
        .flatMap((handler) => (isType(handler) ? handler.children.filter(isCode) : handler)),
    );
  });

  /** The symbols that run for one use. */
  #runFor({ target, reference, file }: Usage): Declared[] {
    if (isStandIn(target.file.path) && !isStandIn(file.path)) return [];
    if (isType(target)) {
      const handlers =
        reference.use === "reference" ? [] : this.#handlersOf(target).filter((each) => !isStandIn(each.file.path));
      return reference.use === "call"
        ? [target, ...constructorsOf(this.#uses.resolver, target), ...handlers]
        : handlers;
    }
    if (reference.use === "type") return [];
    // In `service.list()` the object's other methods do not run, and in `task.delay()` the function does not run now.
    if (reference.qualifier && (isObject(target) || isCode(target)) && !file.head.separateStatics) return [];
    // Reading a field runs nothing, but a constant or a field of the same file may hold a query's text.
    const isData = isPlainField(target) && reference.use !== "call" && !target.definition.static;
    return isData && (target.file !== file || target.definition.value !== FOREIGN) ? [] : [target];
  }

  readonly of = memoized((node: Node): Call[] => {
    const range = rangeOf(node);
    if (!range) return [];
    const { file, from, to } = range;
    const inner = this.innerOf(node);
    const isOwn = ({ line }: Reference): boolean =>
      from <= line && line <= to && !inner.some((each) => each.from <= line && line <= each.to);
    const references = this.#uses.resolver.body(file).references.filter(isOwn);
    // Code that sends a message may have been given it, so there a declared type counts too.
    const sends = references.some(
      (each) => each.use === "call" && SENDS.test(usedName(each, file.head.definitions) ?? ""),
    );
    // An object that is taken apart is used for those members alone.
    const opened = new Set(references.flatMap(({ term }) => (isTerm("get", term) ? JSON.stringify(term[1]) : [])));
    return references
      .filter(({ use }) => sends || use !== "type")
      .flatMap((reference) => this.#uses.by({ file, reference }))
      .filter(({ target, reference }) => !isObject(target) || !opened.has(JSON.stringify(reference.term)))
      .flatMap((usage) =>
        this.#runFor(usage).map((to) => ({
          to,
          usage,
          line: usage.reference.line,
          possible: usage.certainty !== "certain",
        })),
      );
  });
}
