// One file's flow, arranged so that a name can be followed to what is around it and to where it was set.
import { memoized } from "../../base/memoized.ts";
import { allOf, type Flow, type FlowFunction, type Get, type Invocation, type Name, walk } from "../../model/flow.ts";
import type { Code } from "../access/code.ts";
import type { Site } from "../symbols/meaning.ts";
import type { FileTable } from "../symbols/table.ts";

/** Where a local gets a value: a declaration, an assignment, a loop over `items`, or a parameter of `owner`. */
export interface Binding {
  line: number;
  type?: Flow | undefined;
  value?: Flow | undefined;
  items?: Flow | undefined;
  owner?: FlowFunction;
}

function append<Key, Item>(map: Map<Key, Item[]>, key: Key, item: Item): void {
  if (!map.get(key)?.push(item)) map.set(key, [item]);
}

/** A file. */
export class Source {
  readonly path: string;
  readonly file: FileTable | undefined;
  /** The values that are assigned to members, by name. */
  readonly #assigned = new Map<string, [target: Get, value: Flow][]>();
  readonly #code: Code;
  readonly #parents = new Map<Flow, Flow>();
  readonly #byLine = new Map<number, Flow[]>();

  constructor(code: Code, path: string) {
    this.path = path;
    this.file = code.uses.resolver.file(path);
    this.#code = code;
    walk(code.flowOf(path), (flow, around) => {
      const parent = around.at(-1);
      if (parent) this.#parents.set(flow, parent);
      if (flow.kind === "set" && flow.target.kind === "get")
        append(this.#assigned, flow.target.name, [flow.target, flow.value]);
      if (flow.kind === "name" || flow.kind === "get" || flow.kind === "literal") append(this.#byLine, flow.line, flow);
    });
  }

  /** The names, members and literals on some lines. */
  *within(from: number, to: number): Generator<Flow> {
    for (let line = from; line <= to; line++) yield* this.#byLine.get(line) ?? [];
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

  /** The index's reference for a name. */
  siteOf({ name, line }: Name | Get): Site | undefined {
    const { file } = this;
    const named = file && this.#code.uses.resolver.referencesByName(file).get(name);
    const reference = named?.find((each) => each.line === line);
    return file && reference && { file, reference };
  }

  /** Whether a name is what its method calls `this`. */
  isReceiver(name: Name): boolean {
    return this.around(name).some((each) => each.kind === "function" && each.receiver === name.name);
  }

  /** What any method of the same class assigns to a field of `this`. */
  valuesOfField(field: Name | Get): Flow[] {
    const isOwn = ({ of }: Get): boolean => of.kind === "name" && (of.name === "this" || this.isReceiver(of));
    const classOf = (flow: Flow): Flow | undefined => this.around(flow).find(({ kind }) => kind === "class");
    if (field.kind !== "get" || !isOwn(field)) return [];
    const same =
      this.#assigned.get(field.name)?.filter(([target]) => isOwn(target) && classOf(target) === classOf(field)) ?? [];
    // The nearest assignment above it is the likeliest.
    const distance = ([{ line }]: [Get, Flow]): number => (line <= field.line ? field.line - line : line);
    return same.toSorted((a, b) => distance(a) - distance(b)).map(([, value]) => value);
  }

  readonly #localsOf = memoized((owner: FlowFunction): Map<string, Binding[]> => {
    const locals = new Map<string, Binding[]>();
    const bind = (target: Flow | undefined, binding: Omit<Binding, "line">): void => {
      if (target?.kind === "name") append(locals, target.name, { ...binding, line: target.line });
      if (target?.kind !== "list") return;
      for (const [at, item] of target.items.entries()) {
        const [of, name] = [binding.value, item.kind === "pair" ? item.key : undefined];
        // In `user, err := load()`, the first is the result.
        if (item.kind !== "pair") bind(item, at === 0 ? binding : {});
        else
          bind(
            item.value,
            of && name?.kind === "literal"
              ? { value: { kind: "get", of, name: String(name.value), line: name.line } }
              : {},
          );
      }
    };
    // A block's parameter is an item of what its method is called on.
    const call = this.#parents.get(owner);
    const items = call?.kind === "call" && call.callee.kind === "get" ? call.callee.of : undefined;
    for (const [at, { target, type }] of owner.parameters.entries())
      bind(target, { type, owner, items: at === 0 ? items : undefined });
    const isOwn = (flow: Flow): boolean => this.around(flow).find(({ kind }) => kind === "function") === owner;
    for (const set of allOf("set", owner).filter(isOwn)) bind(set.target, set);
    for (const loop of allOf("loop", owner).filter(isOwn)) bind(loop.target, { items: loop.items });
    return locals;
  });

  /** Where a local or a parameter has been given a value, the latest first. It is empty for any other name. */
  bindingsOf(name: Name): Binding[] {
    return this.around(name)
      .flatMap((each) => (each.kind === "function" ? (this.#localsOf(each).get(name.name) ?? []) : []))
      .filter(({ line }) => line <= name.line)
      .sort((a, b) => b.line - a.line);
  }
}
