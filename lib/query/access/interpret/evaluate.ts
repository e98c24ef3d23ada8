// Runs statements and expressions as they would run for a request with no credentials.
import {
  allOf,
  type Catch,
  type Control,
  type Flow,
  headOf,
  nameOf,
  type Operation,
  textOf,
} from "../../../model/flow.ts";
import { callOf } from "./calls.ts";
import { compared, contains } from "./compare.ts";
import { memberOf, valueOfName } from "./names.ts";
import type { Jump, Path, Run } from "./run.ts";
import {
  ABSENT,
  type Atom,
  type Atoms,
  answer,
  answerIn,
  asBoolean,
  constant,
  From,
  isAll,
  isNothing,
  joined,
  NONE,
  narrowed,
  optionOf,
  originOf,
  statusIn,
  tainted,
  textIn,
  thing,
  truthOf,
  unknown,
  type Variables,
} from "./values.ts";
import { CALLER, GIVES_CALLER, plain } from "./words.ts";

const MAX_ROUNDS = 24;
const ANY_EXCEPTION = /^(?:Base|Runtime|Standard)?(?:Exception|Error|Throwable)$/;

/** How many statements of a handler after `if (user) return …` are taken for its `else`. */
const IMPLIED_ELSE = 2;

function holderOf(scope: Variables | undefined, name: string): Variables | undefined {
  return !scope || scope.names.has(name) ? scope : holderOf(scope.outer, name);
}

/** The value of a local variable. */
export function localOf(scope: Variables, name: string): Atoms | undefined {
  return holderOf(scope, name)?.names.get(name);
}

/** One of several results of a call that gives nothing: its error is set, and the rest is absent. */
function resultNamed(target: Flow, value: Atoms, isLast: boolean): Atoms {
  const isError = /^e(?:rr(?:or)?)?$|Err(?:or)?$/.test(nameOf(target));
  return value.flatMap((atom): Atoms => {
    if (atom.kind === "absent") return isError ? answer(0, atom.from) : [atom];
    if (atom.kind === "answer") return isError || isLast ? [atom] : constant(null, atom.from);
    return unknown(atom.from, nameOf(target), atom.kind === "unknown" && !isError ? atom.role : undefined);
  });
}

/** Sets a variable, a member or a pattern. */
export function assign(run: Run, scope: Variables, target: Flow, given: Atoms, declares = false): void {
  // What is not a user's own doing is set because there is none.
  const value = run.path?.isGated
    ? given.flatMap((atom) => (atom.kind === "unknown" ? [atom] : tainted([atom], From.anonymous)))
    : given;
  if (target.kind === "name") {
    const name = plain(target.name);
    const isCaller =
      (CALLER.test(name) || GIVES_CALLER.test(name)) &&
      isAll("unknown", value) &&
      (originOf(value) & ~From.check) === From.request;
    const own = isCaller ? ABSENT : /^err$/.test(name) && isAll("absent", value) ? answer(0, From.anonymous) : value;
    run.write(((declares ? scope : holderOf(scope, target.name)) ?? scope).names, target.name, own);
  } else if (target.kind === "operation" && target.operands[0]) {
    const [inner, fallback] = target.operands;
    const isMissing = value.every((atom) => atom.kind === "constant" && atom.value === null);
    assign(run, scope, inner, isMissing && fallback ? evaluate(run, scope, fallback) : value, declares);
  } else if (target.kind === "list") {
    for (const [at, part] of target.items.entries()) {
      const key = part.kind === "pair" ? textOf(part.key) : undefined;
      const itemOf = (atom: Atoms[number]): Atoms =>
        (atom.kind === "object" && atom.items[at] && tainted(atom.items[at], atom.from)) ||
        (atom.kind === "object" && !atom.isOpen && !atom.type && tainted(NONE, atom.from)) ||
        resultNamed(part, [atom], at === target.items.length - 1);
      if (part.kind !== "pair") assign(run, scope, part, joined(...value.map(itemOf)), declares);
      else
        assign(
          run,
          scope,
          part.value,
          key === undefined ? value : memberOf(run, scope, value, { name: key }),
          declares,
        );
    }
  } else if (target.kind === "get") {
    const holder = evaluate(run, scope, target.of);
    const isStatus = /^(?:status|statuscode|result|response)$/.test(plain(target.name));
    const [sent] = isStatus ? value.flatMap((atom) => answerIn(atom) ?? optionOf("answer", statusIn(atom)) ?? []) : [];
    if (sent) run.send(sent, { file: scope.file, line: target.line });
    // The user that a library finds for a request comes from that request.
    const isFound =
      optionOf("unknown", holder)?.role === "request" && CALLER.test(plain(target.name)) && isAll("unknown", value);
    const kept = isFound ? run.ofRequest(tainted(value, From.request)) : value;
    run.write(optionOf("object", holder)?.fields ?? run.stored, target.name, kept);
  } else if (target.kind === "call" && target.callee.kind === "get") {
    const holder = optionOf("object", evaluate(run, scope, target.callee.of));
    if (holder) holder.isOpen = true;
  }
}

/** Leaves in each variable of a condition only what fits its outcome. */
function narrow(run: Run, scope: Variables, test: Flow, truth: boolean): Atoms {
  const holder = test.kind === "name" ? holderOf(scope, test.name) : undefined;
  const left = holder && narrowed(holder.names.get(nameOf(test)) ?? [], truth);
  if (left?.length) run.write(holder?.names ?? scope.names, nameOf(test), left);
  if (test.kind !== "operation") return NONE;
  const [first = test, second] = test.operands;
  const isWithNull = second?.kind === "literal" && second.value === null;
  if (test.operator === "!" || (test.operator === "==" && isWithNull)) narrow(run, scope, first, !truth);
  else if (test.operator === "!=" && isWithNull) narrow(run, scope, first, truth);
  else if (second && (test.operator === "&&" || test.operator === "||")) {
    const bindsBoth = truth === (test.operator === "&&");
    if (bindsBoth || run.truths.get(second) === !truth) narrow(run, scope, first, truth);
    if (bindsBoth || run.truths.get(first) === !truth) narrow(run, scope, second, truth);
  }
  return NONE;
}

function tested(run: Run, scope: Variables, test: Flow): Atoms {
  const value = evaluate(run, scope, test);
  run.truths.set(test, truthOf(value).sure);
  return value;
}

/** `&&`, `||` and `??`. */
function shortCircuit(run: Run, scope: Variables, goesOnIf: boolean, left: Flow, right: Flow): Atoms {
  const first = tested(run, scope, left);
  run.truths.delete(right);
  const rest = (): Atoms => tested(run, scope, right);
  const alone = (): Atoms => narrowed(first, !goesOnIf);
  const { sure } = truthOf(first);
  // `user && x` owes its value to the lack of a user, but `!user && x` owes it to `x`.
  if (originOf(first) & From.anonymous) run.expectsNoUser = true;
  if (sure === !goesOnIf) return first;
  if (sure === undefined) return goesOnIf ? run.branch(first, rest, alone) : run.branch(first, alone, rest);
  const second = goesOnIf ? run.branch(first, rest, alone) : run.branch(first, alone, rest);
  const isCompound = truthOf(second).sure === undefined && !(originOf(second) & From.input);
  return isCompound ? tainted(second, originOf(first) & From.anonymous) : second;
}

function typeOf(atom: Atom): string {
  if (atom.kind === "constant") return atom.value === null ? "undefined" : typeof atom.value;
  return atom.kind === "absent"
    ? "undefined"
    : atom.kind === "function" || atom.kind === "next"
      ? "function"
      : "object";
}

function operate(run: Run, scope: Variables, { operator, operands }: Operation): Atoms {
  const [left, right] = operands;
  if (!left) return unknown();
  if (right && /^(?:&&|\|\||\?\?)$/.test(operator)) return shortCircuit(run, scope, operator === "&&", left, right);
  const values = operands.map((each) => evaluate(run, scope, each));
  const [first = [], second = []] = values;
  const failed = (): Atoms =>
    joined(
      ...first.map((atom) =>
        atom.kind === "unknown" ? unknown(atom.from) : constant(atom.kind === "answer", atom.from),
      ),
    );
  switch (operator) {
    case "!":
      return asBoolean(first, true);
    case "failed":
      return failed();
    case "?": {
      const errors = first.filter(({ kind }) => kind === "answer");
      const site = { file: scope.file, line: headOf(left)?.line ?? 0 };
      if (first.every((atom) => atom.kind === "constant" && isNothing(atom))) return leave(run, first, site);
      if (errors.length === 0) return first;
      return run.branch(
        failed(),
        () => leave(run, errors, site),
        () => first.filter(({ kind }) => kind !== "answer"),
      );
    }
    case "in":
      return contains(run, scope, second, first);
    case "typeof":
      return joined(
        ...first.map((atom) => (atom.kind === "unknown" ? unknown(atom.from) : constant(typeOf(atom), atom.from))),
      );
    case "instanceof":
      if (originOf(first) === From.route && /Method/.test(nameOf(right))) return constant(true);
      if (!isAll("absent", first)) return unknown(originOf(first));
      return constant(/anonymous|guest/i.test(nameOf(right)), From.anonymous);
    case "|":
    case "&": {
      const isGuard = (atom: Atom): boolean =>
        atom.kind === "object" || (atom.kind === "unknown" && /^[A-Z][a-z]/.test(atom.name));
      return values.flat().every(isGuard) ? thing(values, new Map(), { operator }) : unknown(originOf(...values));
    }
    case "+": {
      // A base path is taken to be empty, as it is in the map.
      const isBase = (value: Atoms): boolean =>
        isAll("unknown", value) &&
        originOf(value) === 0 &&
        /prefix|base|root|script/i.test(optionOf("unknown", value)?.name ?? "");
      const texts = values.map((each, at) =>
        isBase(each) && textIn(values[at + 1])?.startsWith("/") ? "" : textIn(each),
      );
      if (!texts.includes(undefined)) return constant(texts.join(""), originOf(...values));
      const known = values.map((each, at) => texts[at] ?? optionOf("unknown", each)?.text ?? "");
      return unknown(originOf(...values) & ~From.anonymous, "", undefined, known.join(""));
    }
    default:
      return compared(operator, first, second);
  }
}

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
    list.items.length > 0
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
      (textOf(part.key) ?? textIn(evaluate(run, scope, part.key)) ?? nameOf(part.key));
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
