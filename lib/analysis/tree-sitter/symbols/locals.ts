// A file's variables and parameters, and which of their assignments reach a place.

import { countWhile } from "../../../base/sorted.ts";
import { FOREIGN, type Term, UNKNOWN } from "../../../model/symbols.ts";
import { eitherOf, type Later } from "../../extract/terms.ts";
import { bySource, innermostOf, type Range } from "../ranges.ts";

/** One place where a name gets a value. */
export interface Local {
  name: string;
  /** The offset from which it is seen. */
  from: number;
  /** Where it is an assignment: the end of the branch in which the name surely has this value. */
  sureUntil?: number | undefined;
  /** It is seen earlier in its scope too, where nothing else is. */
  hoisted?: boolean;
  /** It gives a type, which holds for the other assignments too. */
  declared?: boolean;
  /** It stands for a symbol, as an import does, so naming it is a use of that. */
  isAlias?: boolean;
  /** It is given null. */
  isNull?: boolean;
  value: Later;
}

/** What a name means at a place. */
export type Reaching = Pick<Local, "isAlias" | "value">;

const MAX_ASSIGNMENTS = 8;

/** The locals of a file, by their scopes. */
export class Locals {
  readonly #scopes: Range[];
  readonly #scopeAround: (range: Range, orEqual?: boolean) => number | undefined;
  /** By name, and then by the index of the scope. */
  readonly #named = new Map<string, Map<number, Local[]>>();
  /** The offset of the last assignment to each name. */
  readonly #lastAssigned = new Map<string, number>();

  constructor(scopes: readonly Range[]) {
    this.#scopes = scopes.toSorted(bySource);
    this.#scopeAround = innermostOf(this.#scopes);
  }

  /** Takes locals in the order in which they are seen, each with the range of its name. */
  declare(local: Local, place: Range): void {
    const scope = this.#scopeAround(place, true);
    if (scope === undefined) return;
    const byScope = this.#named.get(local.name) ?? new Map<number, Local[]>();
    this.#named.set(local.name, byScope);
    if (!byScope.get(scope)?.push(local)) byScope.set(scope, [local]);
    this.#lastAssigned.set(local.name, local.from);
  }

  /** The assignments that can reach an offset, back to the nearest one that always comes before it. */
  #reaching(name: string, at: number): { options: Local[]; declared: Local | undefined } {
    const byScope = this.#named.get(name);
    const options: Local[] = [];
    let declared: Local | undefined;
    let index = byScope && this.#scopeAround({ start: at, end: at + 1 }, true);
    for (; index !== undefined; index = this.#scopeAround(this.#scopes[index] ?? { start: -1, end: 0 })) {
      const all = byScope?.get(index) ?? [];
      const count = countWhile(all, ({ from }) => from <= at);
      const first = all.slice(0, MAX_ASSIGNMENTS + 1);
      if (count === 0 && first[0]?.hoisted) return { options: first, declared: first.find((each) => each.declared) };
      if (count > 0) declared ??= first.find((each) => each.declared);
      for (const local of all.slice(Math.max(0, count - MAX_ASSIGNMENTS - 1), count).reverse()) {
        options.unshift(local);
        if (at < (local.sureUntil ?? Infinity)) return { options, declared };
      }
      if (first[0]?.hoisted) break;
    }
    return { options, declared };
  }

  /** What a name means at an offset, if it is a local there. */
  at(name: string, at: number): Reaching | undefined {
    const { options, declared } = this.#reaching(name, at);
    const last = options.at(-1);
    if (!last) return undefined;
    const value = (): Term => {
      if (declared && declared.value() !== UNKNOWN) return declared.value();
      const held = options.length > MAX_ASSIGNMENTS ? UNKNOWN : eitherOf(options.map((each) => each.value()));
      // It may start as null, and be given its value later, in a loop or a block.
      const mayChange = last.sureUntil !== undefined && last.from < (this.#lastAssigned.get(name) ?? 0);
      return held === FOREIGN && mayChange && last.isNull ? UNKNOWN : held;
    };
    return { value, isAlias: (declared ?? last).isAlias === true };
  }
}
