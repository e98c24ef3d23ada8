// Where one file's locals and fields get their values.
import { memoized } from "../../base/memoized.ts";
import { allOf, type Flow, type FlowFunction, type Get, type Name } from "../../model/flow.ts";
import type { Code } from "../access/code.ts";
import type { FileFlow } from "../access/file-flow.ts";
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

/** A file. */
export class Source {
  readonly path: string;
  readonly file: FileTable | undefined;
  readonly tree: FileFlow;
  readonly #code: Code;

  constructor(code: Code, path: string) {
    this.path = path;
    this.file = code.uses.resolver.file(path);
    this.tree = code.fileAt(path);
    this.#code = code;
  }

  /** The index's reference for a name. */
  siteOf({ name, line }: Name | Get): Site | undefined {
    const { file } = this;
    const reference = file && this.#code.referenceAt(file, name, line);
    return file && reference && { file, reference };
  }

  /** Whether a name is what its method calls `this`. */
  isReceiver(name: Name): boolean {
    return this.tree.around(name).some((each) => each.kind === "function" && each.receiver === name.name);
  }

  /** What any method of the same class assigns to a field of `this`. */
  valuesOfField(field: Name | Get): Flow[] {
    const isOwn = ({ of }: Get): boolean => of.kind === "name" && (of.name === "this" || this.isReceiver(of));
    const classOf = (flow: Flow): Flow | undefined => this.tree.around(flow).find(({ kind }) => kind === "class");
    if (field.kind !== "get" || !isOwn(field)) return [];
    const same = this.tree
      .mentions(field.name)
      .filter(
        (each) =>
          each.kind === "get" && this.tree.assignmentOf(each) && isOwn(each) && classOf(each) === classOf(field),
      );
    // The nearest assignment above it is the likeliest.
    const distance = ({ line }: Name | Get): number => (line <= field.line ? field.line - line : line);
    return same.sort((a, b) => distance(a) - distance(b)).flatMap((each) => this.tree.assignmentOf(each)?.value ?? []);
  }

  readonly #localsOf = memoized((owner: FlowFunction): Map<string, Binding[]> => {
    const locals: (Binding & { name: string })[] = [];
    const bind = (target: Flow | undefined, binding: Omit<Binding, "line">): void => {
      if (target?.kind === "name") locals.push({ ...binding, name: target.name, line: target.line });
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
    const call = this.tree.parentOf(owner);
    const items = call?.kind === "call" && call.callee.kind === "get" ? call.callee.of : undefined;
    for (const [at, { target, type }] of owner.parameters.entries())
      bind(target, { type, owner, items: at === 0 ? items : undefined });
    const isOwn = (flow: Flow): boolean => this.tree.around(flow).find(({ kind }) => kind === "function") === owner;
    for (const set of allOf("set", owner).filter(isOwn)) bind(set.target, set);
    for (const loop of allOf("loop", owner).filter(isOwn)) bind(loop.target, { items: loop.items });
    return Map.groupBy(locals, ({ name }) => name);
  });

  /** Where a local or a parameter has been given a value, the latest first. It is empty for any other name. */
  bindingsOf(name: Name): Binding[] {
    return this.tree
      .around(name)
      .flatMap((each) => (each.kind === "function" ? (this.#localsOf(each).get(name.name) ?? []) : []))
      .filter(({ line }) => line <= name.line)
      .sort((a, b) => b.line - a.line);
  }
}
