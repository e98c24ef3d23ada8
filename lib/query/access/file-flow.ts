// One file's flow, arranged so that code can be found by its line or its name, and followed to what is around it.
import { memoized, once } from "../../base/memoized.ts";
import { type Flow, type Get, headOf, type Invocation, type Name, walk } from "../../model/flow.ts";
import type { Program } from "../../model/program.ts";
import { flowOf } from "./flow-of.ts";

/** A function, a class, a pair or an assignment, with the name that it gives. */
export interface Declaration {
  flow: Flow;
  name: string | undefined;
}

/** The line of a declaration's name, and that name. */
function declarationOf(flow: Flow): { line: number; name: string | undefined } | undefined {
  if (flow.kind === "function" || flow.kind === "class") return { line: flow.line, name: flow.name };
  if (flow.kind === "pair" && flow.key?.kind === "literal")
    return { line: flow.key.line, name: String(flow.key.value) };
  return flow.kind === "set" ? headOf(flow.target) : undefined;
}

/** Whether some code is a member or a call of another. */
function startsWith(flow: Flow, first: Flow): boolean {
  return (flow.kind === "get" && flow.of === first) || (flow.kind === "call" && flow.callee === first);
}

/** A file. */
export class FileFlow {
  readonly flow: Flow;
  readonly #parents = new Map<Flow, Flow | undefined>();
  readonly #byLine: () => ReadonlyMap<number, Flow[]>;
  readonly #byName: () => ReadonlyMap<string, (Name | Get)[]>;
  readonly #declaredAt: ReadonlyMap<number, Declaration[]>;
  readonly #declaring: ReadonlyMap<string | undefined, Declaration[]>;

  constructor(program: Program) {
    const flow = flowOf(program);
    const leaves: (Flow & { kind: "name" | "get" | "literal" })[] = [];
    const declarations: (Declaration & { line: number })[] = [];
    walk(flow, (each, around) => {
      this.#parents.set(each, around.at(-1));
      if (each.kind === "name" || each.kind === "get" || each.kind === "literal") leaves.push(each);
      const declared = declarationOf(each);
      if (declared) declarations.push({ flow: each, name: declared.name, line: declared.line });
    });
    this.flow = flow;
    this.#byLine = once(() => Map.groupBy(leaves, ({ line }) => line));
    this.#byName = once(() =>
      Map.groupBy(
        leaves.filter((each) => each.kind !== "literal"),
        ({ name }) => name,
      ),
    );
    this.#declaredAt = Map.groupBy(declarations, ({ line }) => line);
    this.#declaring = Map.groupBy(
      declarations.filter((each) => each.flow.kind !== "pair"),
      ({ name }) => name,
    );
  }

  /** The names, members and literals on some lines. */
  within(from: number, to: number): Flow[] {
    const found: Flow[] = [];
    for (let line = from; line <= to; line++) for (const each of this.#byLine().get(line) ?? []) found.push(each);
    return found;
  }

  /** Every use of a name. */
  mentions(name: string): readonly (Name | Get)[] {
    return this.#byName().get(name) ?? [];
  }

  /** The declarations whose names are on a line, outermost first. */
  declaredAt(line: number): readonly Declaration[] {
    return this.#declaredAt.get(line) ?? [];
  }

  /** What holds a flow. */
  parentOf(flow: Flow): Flow | undefined {
    return this.#parents.get(flow);
  }

  /** All that holds a flow, innermost first. */
  around(flow: Flow): Flow[] {
    const all: Flow[] = [];
    for (let up = this.#parents.get(flow); up; up = this.#parents.get(up)) all.push(up);
    return all;
  }

  /** The call whose callee a flow is. */
  callOf(callee: Flow): Invocation | undefined {
    const parent = this.#parents.get(callee);
    return parent?.kind === "call" && parent.callee === callee ? parent : undefined;
  }

  /** The assignment whose target a flow is. */
  assignmentOf(target: Flow): (Flow & { kind: "set" }) | undefined {
    const parent = this.#parents.get(target);
    return parent?.kind === "set" && parent.target === target ? parent : undefined;
  }

  /** Whether a variable with a name has a member set, or a method called for its effect. */
  readonly mayChange = memoized((name: string): boolean => {
    return this.mentions(name).some((each) => {
      const around = this.around(each);
      const outer = around.findIndex((up, at) => !startsWith(up, around[at - 1] ?? each));
      const [chain, holder] = [around[outer - 1], around[outer]];
      return chain && (holder?.kind === "block" || this.assignmentOf(chain));
    });
  });

  /** The only value of a variable, or the function with its name, in the functions around a use of it. */
  capturedBy(use: Name): Flow | undefined {
    const declared = this.#declaring.get(use.name) ?? [];
    const around = declared.length > 0 ? this.around(use) : [];
    const [only, other] = declared.filter((each) => {
      const holder = this.around(each.flow).find(({ kind }) => kind === "function");
      return holder && around.includes(holder);
    });
    const flow = only?.flow.kind === "set" && only.flow.target.kind === "name" ? only.flow.value : only?.flow;
    return other || flow?.kind === "set" || (flow?.kind === "literal" && !flow.value) ? undefined : flow;
  }
}
