// Runs statements and expressions as they would run for a request with no credentials.

import { allOf, type Catch, type Control, type Flow, nameOf, textOf } from "../../../model/flow.ts";
import { callOf } from "./calls.ts";
import { known } from "./compare.ts";
import { memberOf, valueOfName } from "./names.ts";
import { operate } from "./operators.ts";
import type { Jump, Path, Run } from "./run.ts";
import {
  type Atoms,
  answer,
  answerIn,
  From,
  isAll,
  NONE,
  optionOf,
  originOf,
  textIn,
  thing,
  unknown,
  type Variables,
} from "./values.ts";
import { assign, narrow } from "./variables.ts";

const MAX_ROUNDS = 24;
const ANY_EXCEPTION = /^(?:Base|Runtime|Standard)?(?:Exception|Error|Throwable)$/;

/** How many statements of a handler after `if (user) return …` are taken for its `else`. */
const IMPLIED_ELSE = 2;

/** Returns from the function. */
export function leave(run: Run, value: Atoms, site: Jump["site"]): Atoms {
  if (run.path) run.returns.push({ value, path: run.path, site });
  run.path = undefined;
  return [];
}

function leaves(flow: Flow): boolean {
  if (flow.kind === "block") return flow.items.some(leaves);
  return (
    flow.kind === "return" || flow.kind === "throw" || allOf("name", flow).some(({ name }) => /^\$?next$/.test(name))
  );
}

function sequence(run: Run, scope: Variables, items: readonly Flow[]): Atoms {
  // Functions may be declared after their use.
  for (const each of items)
    if (each.kind === "function" && each.name) run.write(scope.names, each.name, evaluate(run, scope, each));
  let value = NONE;
  for (const [at, each] of items.entries()) {
    if (!run.path) return [];
    const isNearEnd = run.subject.isGuard || run.calls.length > 1 || items.length - at - 1 <= IMPLIED_ELSE;
    if (each.kind === "if") value = choose(run, scope, each, isNearEnd);
    else if (each.kind === "call")
      value = callOf(run, scope, each, !(run.rules.returnsLast && at === items.length - 1));
    else value = evaluate(run, scope, each);
  }
  return value;
}

function choose(run: Run, scope: Variables, { test, yes, no }: Control & { kind: "if" }, gatesRest = false): Atoms {
  const taking = (truth: boolean, body: Flow) => (): Atoms => {
    narrow(run, scope, test, truth);
    return body.kind === "call" && gatesRest ? sequence(run, scope, [body]) : evaluate(run, scope, body);
  };
  const value = evaluate(run, scope, test);
  return run.branch(value, taking(true, yes), taking(false, no), (taken) => gatesRest && leaves(taken ? no : yes));
}

function catches({ types }: Catch, { value }: Jump): boolean {
  const { name, refuses } = optionOf("answer", value) ?? {};
  return types.length === 0 || !(name || refuses) || types.some((type) => ANY_EXCEPTION.test(type) || type === name);
}

/** Runs some code, and hands its exceptions to the first clause that takes each. */
export function attempt(
  run: Run,
  body: () => Atoms,
  clauses: readonly Catch[],
  handle: (clause: Catch, error: Atoms) => Atoms,
): Atoms {
  const [outer, risked, before] = [run.throws, run.risked, run.path];
  if (!before) return [];
  const thrown: Jump[] = [];
  const tried = (): Atoms => {
    Object.assign(run, { throws: thrown, risked: 0 });
    const value = body();
    run.throws = outer;
    return value;
  };
  const handling = (clause: Catch) => (): Atoms => {
    const own = thrown.filter((jump) => clauses.find((each) => catches(each, jump)) === clause);
    const sure = own.filter(({ path }) => !path.isUnusual);
    const { path, value, site } = sure.find((each) => each.path.isGated) ?? sure[0] ?? own[0] ?? {};
    const refusal = optionOf("answer", value);
    // A library may throw anywhere.
    run.path = path ?? { ...before, cause: run.risked, isUnusual: true };
    if (refusal?.refuses && site) run.path = { ...run.path, caught: { ...refusal, ...site } };
    return handle(clause, value ?? answer(0));
  };
  const value = run.fork([
    [{}, tried],
    ...clauses.map((clause): [Partial<Path>, () => Atoms] => [{}, handling(clause)]),
  ]);
  outer.push(...thrown.filter((jump) => !clauses.some((each) => catches(each, jump))));
  run.risked |= risked;
  return value;
}

/** Runs some work for each item of a known list, or else perhaps once. */
export function forEachOf(run: Run, items: Atoms, work: (item: Atoms) => void): void {
  const list = items.length === 1 ? optionOf("object", items) : undefined;
  if (
    list &&
    !list.isOpen &&
    !list.type &&
    list.fields.size === 0 &&
    list.items.length <= MAX_ROUNDS &&
    (list.items.length > 0 || list.isFinal)
  ) {
    for (const item of list.items) if (run.path) work(item);
  } else if (!isAll("absent", items)) {
    const from = originOf(items);
    const once = (): Atoms => {
      work(unknown(from));
      return NONE;
    };
    run.fork([
      [{ cause: from }, once],
      [{}, () => NONE],
    ]);
  }
}

function repeat(run: Run, scope: Variables, { target, items, body }: Control & { kind: "loop" }): Atoms {
  const [outer, before] = [run.leaps, run.path];
  if (!before) return [];
  const resume = (paths: Path[]): void => {
    run.path = run.merge([...paths.splice(0), ...(run.path ? [run.path] : [])], before);
  };
  run.leaps = { break: [], continue: [] };
  forEachOf(run, evaluate(run, scope, items), (item) => {
    if (target) assign(run, scope, target, item, true);
    evaluate(run, scope, body);
    resume(run.leaps.continue);
  });
  resume(run.leaps.break);
  run.leaps = outer;
  return NONE;
}

/** A list or a dictionary, or the arguments of a call. */
export function collect(run: Run, scope: Variables, parts: readonly Flow[]): Atoms {
  const [items, fields] = [[] as Atoms[], new Map<string, Atoms>()];
  let isOpen = false;
  for (const part of parts) {
    const value = evaluate(run, scope, part.kind === "pair" ? part.value : part);
    const key =
      part.kind === "pair" &&
      part.key &&
      (textOf(part.key) ?? textIn(evaluate(run, scope, part.key).map(known)) ?? nameOf(part.key));
    const spread = value.length === 1 ? optionOf("object", value) : undefined;
    if (part.kind !== "pair") items.push(value);
    else if (typeof key === "string") fields.set(key, value);
    else if (spread) {
      items.push(...spread.items);
      for (const [name, each] of spread.fields) fields.set(name, each);
      isOpen ||= spread.isOpen === true;
    } else if (!isAll("constant", value)) {
      fields.set("...", value);
      isOpen = true;
    }
  }
  return thing(items, fields, { isOpen, isTruthy: !run.rules.emptyIsFalse });
}

/** The value of any code. */
export function evaluate(run: Run, scope: Variables, flow: Flow): Atoms {
  if (!run.path) return [];
  if (run.steps++ > 0 && run.isSpent) return unknown();
  switch (flow.kind) {
    case "literal":
      return [{ kind: "constant", value: flow.value, isPattern: flow.isPattern, from: 0 }];
    case "name":
      return valueOfName(run, scope, flow);
    case "get":
      return memberOf(run, scope, evaluate(run, scope, flow.of), flow);
    case "call":
      return callOf(run, scope, flow);
    case "block":
      return sequence(run, scope, flow.items);
    case "list":
      return collect(run, scope, flow.items);
    case "operation":
      return operate(run, scope, flow);
    case "if":
      return choose(run, scope, flow);
    case "set": {
      const value = evaluate(run, scope, flow.value);
      if (run.path) assign(run, scope, flow.target, value, flow.declares);
      return value;
    }
    case "return":
      return leave(run, evaluate(run, scope, flow.value), { file: scope.file, line: flow.line });
    case "throw": {
      const errors = evaluate(run, scope, flow.value).map((atom) => answerIn(atom) ?? answer(0, atom.from)[0] ?? atom);
      return run.raise(errors, { file: scope.file, line: flow.line });
    }
    case "leave":
      run.leaps[flow.to].push(run.path);
      run.path = undefined;
      return [];
    case "try":
      return attempt(
        run,
        () => evaluate(run, scope, flow.body),
        flow.catches,
        ({ target, body }, error) => {
          if (target) assign(run, scope, target, error, true);
          return evaluate(run, scope, body);
        },
      );
    case "loop":
      return repeat(run, scope, flow);
    case "function":
      return [{ kind: "function", code: { file: scope.file, flow }, scope, from: 0 }];
    case "class": {
      const type = run.code.symbolOf({ file: scope.file, flow });
      return type ? thing([], new Map(), { type, isClass: true }) : unknown();
    }
    default:
      return unknown(
        originOf(...(flow.kind === "pair" ? [flow.value] : flow.items).map((each) => evaluate(run, scope, each))) &
          ~From.anonymous,
      );
  }
}
