// The calls that are followed on the way to tables: those that likely run while the request is served.
import { memoized } from "../../base/memoized.ts";
import { type Get, type Name, nameOf } from "../../model/flow.ts";
import type { EntryPoint } from "../../model/project-map.ts";
import type { Edge, Graph, Node } from "../impact/walk.ts";
import { usedName } from "../index/rows.ts";
import { type Call, type Callees, rangeOf } from "../symbols/callees.ts";
import { isCode } from "../symbols/table.ts";
import { decidesRefusal, isNamedAsCheck } from "./checks.ts";
import type { Queries } from "./queries.ts";

/** A call, and whether it checks the caller. */
export type Followed = Edge & { isCheck?: boolean };

/** A call that may reach more implementations than this is not followed. */
const MAX_IMPLEMENTATIONS = 4;
const ENQUEUES = /^(?:perform_(?:later|async|in|at)|deliver_later|dispatch)$/;
/** The calls that take a function in order to drop its cached results. */
const FORGETS = /^(?:delete_memoized|invalidate|evict)/;
const QUEUED = /(?:Job|Worker|Mailer)\b/;

/** Of all that one reference may run, what is likely. */
function likelyAmong(calls: readonly Call[], name: string): readonly Call[] {
  const settled = calls.filter(({ usage }) => usage.certainty !== "unsettled");
  // A long name that only one symbol has is hardly a coincidence.
  if (settled.length === 0) return calls.length === 1 && /[a-z][A-Z_]\w{3}/.test(name) ? calls : [];
  const certain = settled.filter(({ possible }) => !possible);
  return settled.length - certain.length > MAX_IMPLEMENTATIONS ? certain : settled;
}

/** The graph of those calls. */
export class Calls implements Graph {
  readonly #callees: Callees;
  readonly #queries: Queries;
  /** The places of the handlers of entry points. */
  readonly #entries: ReadonlySet<string>;

  constructor(callees: Callees, queries: Queries, entries: readonly EntryPoint[]) {
    this.#entries = new Set(
      entries.flatMap(({ handled_by }) => (handled_by?.defined ? `${handled_by.file}:${handled_by.line}` : [])),
    );
    this.#callees = callees;
    this.#queries = queries;
  }

  /** The edges of one reference. */
  #follow(calls: readonly Call[]): Followed[] {
    const [{ usage }] = calls as [Call];
    const { file, reference, target } = usage;
    const name = usedName(reference, file.head.definitions) ?? "";
    const likely = likelyAmong(calls, name);
    // To make a record is not to send a message to whatever takes one.
    if (likely.length === 0 || this.#queries.schema.declaredBy(target)) return [];
    // A form that names an action, or a call that names a job, does not run it.
    if (reference.use !== "call" && this.#entries.has(`${target.file.path}:${target.definition.line}`)) return [];
    const source = this.#queries.sourceOf(file.path);
    const onLine = source.tree
      .within(reference.line, reference.line)
      .filter((each) => each.kind === "name" || each.kind === "get");
    if (onLine.some((each) => ENQUEUES.test(each.name)) && likely.some(({ to }) => QUEUED.test(to.qualified)))
      return [];
    const heads = onLine.filter((each) => each.name === name);
    // `const { find } = store` runs none of the store's functions, and neither does `return { find }`.
    const isOnlyNamed = (head: Name | Get): boolean => {
      const [up, , outer] = source.tree.around(head);
      if (up?.kind === "call" && up.callee !== head && FORGETS.test(nameOf(up))) return true;
      if (likely.some(({ to }) => isCode(to))) return up?.kind === "pair" && outer?.kind === "return";
      return up?.kind === "set" && up.target.kind === "list";
    };
    const isCheck =
      isNamedAsCheck(name) || isNamedAsCheck(target.qualified) || heads.some((head) => decidesRefusal(source, head));
    return heads.length > 0 && heads.every(isOnlyNamed)
      ? []
      : likely.map(({ to }) => ({ to, line: reference.line, isCheck }));
  }

  readonly of = memoized((node: Node): Followed[] => {
    const range = rangeOf(node);
    if (!range) return [];
    const byReference = Map.groupBy(this.#callees.of(node), ({ usage }) => usage.reference);
    return [
      ...[...byReference.values()].flatMap((calls) => this.#follow(calls)),
      ...this.#queries.methodsIn(range).map(({ head, method }) => ({
        to: method,
        line: head.line,
        isCheck: isNamedAsCheck(head.name) || decidesRefusal(this.#queries.sourceOf(range.file.path), head),
      })),
    ];
  });
}
