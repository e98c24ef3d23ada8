// Runs one guard or one handler for an anonymous caller, and says what became of the request.
import { memoized, weaklyMemoized } from "../../base/memoized.ts";
import type { Access, Guard, Placed } from "../../model/access.ts";
import { allOf, type Flow, type FlowFunction, headOf, NOTHING, nameOf, spell, textOf } from "../../model/flow.ts";
import type { CodeRef, Site } from "../../model/project-map.ts";
import { anchorOf } from "../symbols/handlers.ts";
import { type Declared, isType } from "../symbols/table.ts";
import type { Code } from "./code.ts";
import { type Call, calleeOf, entryOf, invoke, NO_ARGUMENTS } from "./interpret/calls.ts";
import { collect, evaluate } from "./interpret/evaluate.ts";
import { deciderOf, verdictOfText } from "./interpret/guards.ts";
import { callLibrary } from "./interpret/library.ts";
import { valueOfSymbol } from "./interpret/names.ts";
import { type Exit, type Jump, type RouteFacts, Run, type Subject } from "./interpret/run.ts";
import {
  ABSENT,
  type Atom,
  type Atoms,
  answerIn,
  constant,
  From,
  isAll,
  NEXT_STEP,
  NONE,
  optionOf,
  originOf,
  thing,
  truthOf,
  truthOfAtom,
  unknown,
  type Variables,
} from "./interpret/values.ts";
import * as word from "./interpret/words.ts";

/** What one step does to an anonymous caller. */
export interface Verdict {
  access: Access;
  /** Why, in a few words. */
  reason: string;
  /** The code that refuses, or that may. */
  at?: Site | undefined;
  /** The call in a handler through which it refuses. */
  witness?: Placed | undefined;
  /** It may answer 401 or send the caller to sign in, on a condition that is not settled. */
  asksForCredentials?: boolean;
}

/** What is to be run. */
export interface Step {
  /** Its code, as the map and the index know it. */
  symbol?: Declared | undefined;
  code?: Placed<FlowFunction> | undefined;
  /** The class whose instance serves the request. */
  owner?: Declared | undefined;
}

/** A call by the framework, of a guard or of a handler. */
type Entry = Call & { guard?: Guard };

/** A verdict, with the route that it was reached for and what was read of that route. */
type Reached = Pick<RouteFacts, "facts" | "reads" | "members"> & { verdict: Verdict };

const reachedIn = weaklyMemoized((_: Code) => memoized((_: string): Reached[] => []));
const memberNames = weaklyMemoized((type: Declared) => type.children.map(({ definition }) => definition.name));

const MAX_LAYERS = 5;
const MAX_REMEMBERED = 24;
/** The verdict on a handler that only answers 405. */
export const OTHER_METHOD: Verdict = { access: "public", reason: "does not serve this method" };
const PASSES: Verdict = { access: "public", reason: "lets an anonymous caller through" };

/** Of the functions on a reference's line, the one that it means. A handler is within its route's `declaration`. */
function functionAt(code: Code, { file, line, name }: CodeRef, declaration?: Flow): FlowFunction | undefined {
  const onLine = code.declaredAt(file, line).filter(({ flow }) => flow.kind === "function");
  const outermost = onLine.filter(({ around }) => !onLine.some(({ flow }) => around.includes(flow)));
  const isNamed = (each: Flow): boolean =>
    (each.kind === "function"
      ? each.name
      : each.kind === "set"
        ? nameOf(each.target)
        : each.kind === "pair" && textOf(each.key)) === name.split(".").at(-1);
  const declared = onLine.filter(({ around }) => declaration && around.includes(declaration));
  const own = declared.findLast(({ around }) => !declared.some(({ flow }) => around.includes(flow)));
  const named = onLine.find(({ flow, around }) => [flow, ...around.slice(-2)].some(isNamed));
  const used = onLine.find(({ around }) =>
    /^use$|hook|^(?:on|before)|^wrap|layer|decorate/i.test(nameOf(around.at(-1))),
  );
  let { flow } = own ?? named ?? used ?? outermost[0] ?? {};
  // A factory stands for the function that it makes.
  while (flow?.kind === "function" && flow.body?.kind === "return" && flow.body.value.kind === "function")
    flow = flow.body.value;
  return flow?.kind === "function" ? flow : undefined;
}

/** The code that a reference of the map stands for. */
export function stepOf(code: Code, ref: CodeRef, declaration?: Flow): Step {
  const { symbols, ranges } = anchorOf(code.uses, ref);
  const [symbol] = symbols;
  const kind = symbol && code.codeOf(symbol)?.kind;
  const isWhole = (kind === "function" || kind === "class") && ranges.length === 0;
  const flow = ref.defined && !isWhole ? functionAt(code, ref, declaration) : undefined;
  return { symbol, code: flow && { file: ref.file, flow } };
}

function scopeIn(file: string, owner?: Declared): Variables {
  return { file, names: new Map(), self: owner && thing([], new Map(), { type: owner }), home: owner };
}

/** The verdict on a library's guard, by the rules or else by whether its name speaks of the caller. */
function ofLibrary(run: Run, text: string, alias = ""): Verdict {
  const access = verdictOfText(run, text);
  const name = word.plain(text.replace(/\(.*\)/s, "") + alias);
  if (access === "protected") return { access, reason: "is known to turn an anonymous caller away" };
  const isSuspect = access
    ? access === "unknown"
    : word.CHECKS_CALLER.test(name) && !/csrf|xsrf|limit|throttle/.test(name);
  return isSuspect ? { access: "unknown", reason: "may check the caller, and its code was not read" } : PASSES;
}

function described({ answer }: Exit): string {
  if (answer?.status === 302) return answer.refuses ? "redirects to sign in" : "redirects";
  return answer?.status ? `answers ${answer.status}` : "fails";
}

/** The verdict on the ways in which a run ended. */
function conclude(run: Run): Verdict {
  const { isGuard, isNamedCheck = false } = run.subject;
  const exits = run.exits.map((exit) =>
    exit.answer && !exit.answer.refuses && exit.caught ? { ...exit, answer: exit.caught } : exit,
  );
  // A handler's redirect is its usual answer, unless it sends the caller to sign in for want of a user.
  const goesOn = ({ answer, isGated }: Exit): boolean =>
    !answer || (!isGuard && answer.status === 302 && !(answer.refuses && isGated));
  const isForWantOfUser = ({ isGated, cause }: Exit): boolean => isGated && !(cause & From.input);
  const stopped = exits.filter((exit) => !goesOn(exit));
  const usual = stopped.filter(({ isUnusual }) => !isUnusual);
  const placeOf = ({ answer }: Exit): Site | undefined => answer && { file: answer.file, line: answer.line };
  const mayPass = exits.some((exit) => goesOn(exit) && !exit.isUnusual);
  const turnedAway =
    usual.find((exit) => exit.answer?.refuses && isForWantOfUser(exit)) ??
    usual.find(
      (exit) => exit.answer?.refuses && (isGuard || exit.isGated || (run.expectsNoUser && !(exit.cause & From.input))),
    ) ??
    usual.find(
      (exit) => isGuard && !run.subject.assumesCredentials && isForWantOfUser(exit) && (exit.answer?.status ?? 0) < 500,
    );
  if (turnedAway && !mayPass) {
    const proviso = exits.some(goesOn) ? ", unless a setting turns the check off or an error is swallowed" : "";
    return {
      access: "protected",
      reason: `${described(turnedAway)} when there is no user${proviso}`,
      at: placeOf(turnedAway),
      witness: run.witness,
    };
  }
  const isDoubtful = (exit: Exit): boolean => {
    const { answer, cause, isUnusual } = exit;
    // A guard that is named for a check may take its credentials from any parameter, and refuse in any way.
    if (isNamedCheck && !isUnusual && cause & (From.input | From.request) && answer?.status !== 500) return true;
    if (!answer?.refuses)
      return (
        isForWantOfUser(exit) && !isUnusual && (isGuard || !(mayPass || run.takesGuests)) && answer?.status !== 500
      );
    if (isForWantOfUser(exit) || (cause & From.anonymous && !(cause & From.input))) return true;
    if (answer.status === 302 && !isGuard) return false;
    if (!mayPass && run.expectsNoUser) return true;
    return isGuard
      ? (cause & (From.request | From.route)) !== 0 || (!isUnusual && (answer.status !== 403 || isNamedCheck))
      : !(cause & From.input) &&
          (cause & (answer.status === 401 || run.expectsNoUser ? From.request : From.check)) !== 0;
  };
  const doubtful = stopped.find(isDoubtful);
  if (doubtful)
    return {
      access: "unknown",
      reason: `${described(doubtful)} on a condition that the source does not settle`,
      at: placeOf(doubtful),
      asksForCredentials: stopped.some(
        ({ answer }) => answer?.refuses && (answer.status !== 403 || (!isGuard && run.expectsNoUser)),
      ),
    };
  const [diverted] = exits.filter((exit) => !exit.isUnusual).every(isForWantOfUser)
    ? exits.filter(({ answer }) => answer?.status === 302)
    : [];
  if (diverted && !isGuard && exits.every((exit) => exit.answer || exit.isUnusual))
    return { access: "unknown", reason: "redirects when there is no user, but not to sign in", at: placeOf(diverted) };
  if (
    run.madeRefusal &&
    !run.hasPassed &&
    exits.every((exit) => exit.isUnusual || (isForWantOfUser(exit) && !exit.caught))
  )
    return { access: "unknown", reason: "makes a refusal, and was not seen to send it", at: run.madeRefusal };
  const [doubt] = run.doubts;
  if (doubt)
    return { access: "unknown", reason: `uses ${doubt.name}, and no check was found that goes with it`, at: doubt };
  // Code that uses the caller unasked counts on a check that was not found.
  if (!isGuard && run.usesUser)
    return { access: "unknown", reason: "uses the caller, and no check was found that goes with it", at: run.usesUser };
  if (!mayPass && usual.length > 0 && usual.every(({ answer }) => answer?.status === 405)) return OTHER_METHOD;
  return run.isSpent && isGuard ? { access: "unknown", reason: "is too long to follow" } : PASSES;
}

/**
 * Runs some code. A 401 means that credentials are missing, so if one is in doubt the code is run again, with whatever it
 * takes from the request in ways that are not followed counted as a credential.
 */
function settle(run: Run, work: (run: Run) => Verdict): Verdict {
  const { asksForCredentials, ...verdict } = work(run);
  if (!asksForCredentials) return verdict;
  const second = work(new Run(run.code, run.rules, { ...run.subject, assumesCredentials: true }));
  return second.access === "unknown" ? verdict : second;
}

/** The verdict on steps that all run. */
function ofAll(verdicts: readonly Verdict[]): Verdict {
  return (
    verdicts.find(({ access }) => access === "protected") ??
    verdicts.find(({ access }) => access === "unknown") ??
    PASSES
  );
}

/** The verdict on steps of which one is enough to let a request through. */
function ofAny(verdicts: readonly Verdict[]): Verdict {
  const having = (access: Access): Verdict | undefined => verdicts.find((each) => each.access === access);
  return having("public") ?? having("unknown") ?? having("protected") ?? PASSES;
}

/** The verdict on steps of which only one runs, and it is not known which. */
function ofEither(verdicts: readonly Verdict[]): Verdict {
  const [first = PASSES] = verdicts;
  const other = verdicts.find(({ access }) => access !== "public");
  if (verdicts.every(({ access }) => access === first.access) || !other) return first;
  return { ...other, access: "unknown", reason: "is one of several, which do not all turn an anonymous caller away" };
}

/** Judges the steps before a handler, and the handler, for one route. */
export class Judge {
  readonly #code: Code;
  readonly #subject: Subject;
  readonly #owner: Declared | undefined;

  constructor(code: Code, subject: Subject) {
    this.#owner = subject.route.facts.owner;
    this.#code = code;
    this.#subject = subject;
  }

  /** The last segment of the path that is no parameter, made plain. */
  get #lastSegment(): string {
    return word.plain(this.#subject.route.facts.path.split("/").findLast((each) => /\p{L}/u.test(each)) ?? "");
  }

  #start(file: string, isGuard: boolean, name = ""): Run | undefined {
    const rules = this.#code.rulesOf(file);
    return (
      rules &&
      new Run(this.#code, rules, {
        ...this.#subject,
        isGuard,
        isNamedCheck: word.CHECKS_CALLER.test(word.plain(name.split(".").at(-1) ?? "")),
        aborts: isGuard ? this.#subject.aborts : undefined,
      })
    );
  }

  /** Calls a value as its framework does, and then whatever function or guard that gives. */
  #enter(run: Run, value: Atoms, call: Entry, depth = 0): Verdict {
    const options = value.filter(({ from }) => !(from & From.unusual));
    if (options.length > 1)
      return ofEither(
        options.map((atom) => this.#enter(new Run(run.code, run.rules, run.subject), [atom], call, depth)),
      );
    const [atom] = options;
    if (depth > MAX_LAYERS || !atom || atom.kind === "next") return PASSES;
    if (atom.kind === "unknown" && atom.verdict)
      return { ...PASSES, access: atom.verdict, reason: "decides by a test that it is given" };
    if (atom.kind === "object" && !atom.type)
      return (atom.operator === "|" ? ofAny : ofAll)(
        atom.items.map((item) => this.#enter(new Run(run.code, run.rules, run.subject), item, call, depth + 1)),
      );
    if (atom.kind === "object") return this.#enterObject(run, atom, call, depth);
    if (atom.kind !== "function")
      return run.subject.isGuard ? ofLibrary(run, atom.kind === "unknown" ? atom.text : call.name, call.name) : PASSES;

    const isPredicate = run.rules.predicates?.includes(atom.code.flow.name ?? call.name) || call.guard?.isPredicate;
    const otherwise = depth === 0 ? call.guard?.otherwise : undefined;
    run.path = { cause: 0, isGated: false, isUnusual: false };
    invoke(run, [atom], { ...call, isByFramework: true, extras: call.extras && [...call.extras] });
    const inner: Atom[] = [];
    const end = ({ value, path, site }: Jump, isThrown: boolean): void => {
      for (const each of value) {
        const own = { ...path, isUnusual: path.isUnusual || (each.from & From.unusual) !== 0 };
        const exit =
          each.from & From.anonymous && each.kind !== "unknown"
            ? { ...own, isGated: true, cause: From.anonymous }
            : { ...own, cause: own.cause | originOf([each]) };
        const given = answerIn(each);
        const answer = path.sent?.refuses || !given ? path.sent : { ...given, ...site };
        const truth = isPredicate && !isThrown && !answer ? truthOfAtom(each) : true;
        const isStep =
          each.kind === "function" ||
          (each.kind === "unknown" &&
            run.subject.isGuard &&
            (each.verdict ?? verdictOfText(run, each.text)) === "protected") ||
          otherwise ||
          (each.kind === "object" && run.subject.isGuard && each.type && entryOf(run, each));
        if (isStep && !answer && !isThrown) inner.push(own.isUnusual ? { ...each, from: From.unusual } : each);
        else if (truth !== false) run.exits.push({ ...(answer && answer !== path.sent ? exit : own), answer });
        if (truth !== true)
          run.exits.push({ ...exit, answer: { kind: "answer", status: 403, refuses: true, ...site } });
      }
    };
    for (const jump of run.returns.splice(0)) end(jump, false);
    for (const jump of run.throws.splice(0)) end(jump, true);
    const verdict = conclude(run);
    if (inner.length === 0 || verdict.access === "protected") return verdict;
    const next = (value: Atoms): Verdict =>
      this.#enter(new Run(run.code, run.rules, run.subject), value, { ...call, name: "", items: [] }, depth + 1);
    if (!otherwise) return next(inner);
    const chosen = (atom: Atom): Verdict =>
      atom.kind === "object" && !atom.isOpen ? next([atom]) : ofAll(otherwise.map((each) => this.guard(each)));
    return ofEither(inner.map(chosen));
  }

  #enterObject(run: Run, object: Atom & { kind: "object" }, call: Entry, depth: number): Verdict {
    const entry = entryOf(run, object);
    if (entry) return this.#enter(run, entry.method, { ...call, name: entry.name }, depth + 1);
    const classes = object.type ? run.code.classesOf(object.type) : [];
    const bases = classes.flatMap((each) => run.code.libraryBases(each));
    const inherited = ofAll(bases.map((base) => ofLibrary(run, base)));
    const decider = inherited.access === "protected" && deciderOf(run, [object]);
    if (decider) return this.#enter(run, decider, { ...call, items: [NONE, ABSENT] }, depth + 1);
    if (bases.length > 0 || !object.type) return inherited;
    // A dependency that is a class checks in its constructor.
    const constructors = object.isClass
      ? object.type.children.filter(({ definition }) => definition.kind === "constructor")
      : [];
    const builder = constructors.flatMap((each) => valueOfSymbol(run, each) ?? []);
    if (builder.length > 0 && run.rules.injects) return this.#enter(run, builder, call, depth + 1);
    return ofLibrary(run, object.type.definition.name).access === "public"
      ? PASSES
      : { access: "unknown", reason: "may check the caller, but no method was found that runs it" };
  }

  /** What the expression that applies a guard gives. A wrapper is given the next step in place of its function. */
  #valueOfUse(run: Run, { file, flow }: Placed, isWrapper: boolean, owner: Declared | undefined): Atoms {
    const scope = scopeIn(file, owner);
    if (flow.kind !== "call") return calleeOf(run, scope, flow).callee;
    const { callee, receiver } = calleeOf(run, scope, flow.callee);
    const wrapper = optionOf("function", callee);
    // A library's chain of middleware is run by a method of its own, as in `chain.Then(handler)`.
    if (isWrapper && !wrapper && receiver && optionOf("object", receiver)?.items.length) return receiver;
    const given = optionOf("object", collect(run, scope, flow.args));
    if (!isWrapper || !wrapper || !given || !run.path) {
      const made = evaluate(run, scope, flow);
      // A library's wrapper is judged for itself, and not for what it wraps.
      return optionOf("unknown", callee) &&
        ((isWrapper && optionOf("function", made)) || isAll("absent", made) || made.length === 0)
        ? unknown(
            0,
            nameOf(flow),
            undefined,
            `${optionOf("unknown", callee)?.text}(${flow.args.map(spell).join(", ")})`,
          )
        : made;
    }
    const names = wrapper.code.flow.parameters.map(({ target }) => word.plain(nameOf(target)));
    const named = names.findIndex((name) => word.NEXT.test(name));
    const at = named >= 0 ? named : given.items.findLastIndex((each) => optionOf("function", each));
    const items = given.items.map((each, index) => (index === at ? NEXT_STEP : each));
    const call = { name: nameOf(flow), items, fields: given.fields, site: { file, line: headOf(flow)?.line ?? 0 } };
    return optionOf("unknown", callee) ? callLibrary(run, scope, callee, receiver, call) : invoke(run, callee, call);
  }

  /** Whether the conditions of a guard hold: true, false or not known. */
  #applies({ conditions = [] }: Guard, owner: Declared | undefined): boolean | undefined {
    const truths = conditions.map(({ file, flow, negated }) => {
      const run = this.#start(file, true);
      const scope = scopeIn(file, owner);
      const value = run?.aside(() => {
        run.calls.push(NOTHING);
        const given = evaluate(run, scope, flow);
        return optionOf("function", given) ? invoke(run, given, { ...NO_ARGUMENTS, site: { file, line: 0 } }) : given;
      });
      const { usually } = truthOf(value ?? unknown());
      return usually === undefined ? undefined : usually !== (negated === true);
    });
    return truths.includes(false) ? false : truths.includes(undefined) ? undefined : true;
  }

  #valueOfCode(run: Run, { symbol, code, owner }: Step): Atoms | undefined {
    const isInherited = owner && symbol?.parent && run.code.supertypesOf(owner).includes(symbol.parent);
    const self = isInherited || (owner && run.rules.callsBare) ? scopeIn("", owner).self : undefined;
    const named =
      symbol && (!code || run.code.codeOf(symbol) === code.flow) ? valueOfSymbol(run, symbol, self) : undefined;
    return named ?? (code && evaluate(run, scopeIn(code.file, owner), code.flow));
  }

  #ofGuard(run: Run, guard: Guard): Verdict {
    const step = { ...(!guard.code && stepOf(this.#code, guard)), owner: this.#owner };
    const { use, code, name, file, line } = guard;
    const isCode = (value: Atoms | undefined): boolean =>
      value?.some(({ kind }) => kind === "function" || kind === "object" || kind === "next") === true;
    const given = code && run.aside(() => calleeOf(run, scopeIn(code.file, step.owner), code.flow).callee);
    const used = given ?? (use && run.aside(() => this.#valueOfUse(run, use, !guard.defined, step.owner)));
    // What a factory has made stands for the guard, even if it is a library's.
    const isMade = used && use?.flow.kind === "call" && !guard.defined && !(step.symbol && isType(step.symbol));
    const made = optionOf("unknown", used);
    const own = isCode(used) || isMade || made?.verdict ? used : this.#valueOfCode(run, step);
    const text = made?.text ?? (code ? spell(code.flow) : use ? spell(use.flow) : name);
    const value = own && (isCode(own) || !used || made?.verdict) ? own : unknown(0, name, undefined, text);
    const extras = guard.arguments?.map((each) => constant(each));
    return this.#enter(run, value, {
      ...NO_ARGUMENTS,
      name,
      site: { file, line },
      guard,
      ...(extras && { extras }),
    });
  }

  /** Whether this route agrees with another on all that was read of that. */
  #agrees({ facts, reads, members }: Reached): boolean {
    const own = this.#subject.route.facts;
    if (![...reads].every((key) => facts[key] === own[key])) return false;
    if (members.size === 0 || facts.owner === own.owner) return true;
    const [mine = [], theirs = []] = [own, facts].map(({ owner }) => owner && this.#code.supertypesOf(owner));
    const differing = [...mine, ...theirs].filter((type) => mine.includes(type) !== theirs.includes(type));
    return differing.every((type) => !memberNames(type).some((name) => members.has(name)));
  }

  /** The verdict on a guard's code, which is run once for all the routes that it cannot tell apart. */
  #reused(run: Run, guard: Guard): Verdict {
    const { route, aborts } = this.#subject;
    const { name, file, line, use, code, otherwise } = guard;
    if (otherwise) return this.#ofGuard(run, guard);
    const place = guard.defined ? [file, line] : [file, use && spell(use.flow).includes("(function)") ? line : 0];
    // The same words may name different local variables.
    const locals = use
      ? allOf("name", use.flow).map((each) => spell(this.#code.capturedBy(use.file, each) ?? NOTHING))
      : [];
    const known = reachedIn(this.#code)(
      JSON.stringify([
        name,
        place,
        locals,
        use && spell(use.flow),
        guard.arguments,
        aborts?.source,
        code?.file,
        code && line,
        !this.#owner,
      ]),
    );
    let found = known.findLast((each) => this.#agrees(each));
    if (!found) {
      Object.assign(route, { reads: new Set(), members: new Set() });
      const verdict = settle(run, (each) => this.#ofGuard(each, guard));
      found = { verdict, facts: route.facts, reads: route.reads, members: route.members };
      Object.assign(route, { reads: new Set(), members: new Set() });
      if (known.push(found) > MAX_REMEMBERED) known.shift();
    }
    return found.verdict;
  }

  /** The verdict on a guard. */
  guard(guard: Guard): Verdict {
    const names = [guard.name, guard.name.split(/[.:]/).at(-1), guard.name.split(":")[0], nameOf(guard.use?.flow)];
    const run = this.#start(guard.file, true, guard.name);
    const verdictOf = (): Verdict => {
      if (names.some((name) => this.#subject.declared.has(name ?? "")))
        return { access: "protected", reason: "is listed in the setting `guards`" };
      // Anyone can get a token against forgery.
      if (/csrf|xsrf|forgery/i.test(guard.name)) return PASSES;
      if (guard.verdict)
        return guard.verdict === "public"
          ? PASSES
          : { access: guard.verdict, reason: guard.reason ?? "turns an anonymous caller away" };
      return run
        ? this.#reused(run, guard)
        : { access: "unknown", reason: "is in a language whose code is not followed" };
    };
    const verdict = verdictOf();
    if (
      verdict.access === "unknown" &&
      (word.SCREENS.test(word.plain(guard.name)) || word.LOGIN.test(this.#lastSegment))
    )
      return PASSES;
    const applies = verdict.access === "public" || this.#applies(guard, this.#owner);
    if (applies === false) return { access: "public", reason: "does not run for this request" };
    return applies
      ? verdict
      : { ...verdict, access: "unknown", reason: "runs on a condition that the source does not settle" };
  }

  /** The verdict on a handler's own code. */
  handler(step: Step): Verdict {
    const file = step.code?.file ?? step.symbol?.file.path;
    const run = file === undefined ? undefined : this.#start(file, false);
    const value = run && this.#valueOfCode(run, step);
    if (!run || !value) return PASSES;
    // A request names one of a table of functions, such as a page's form actions.
    const table = optionOf("object", value);
    const entries = table && !table.type ? [...table.fields.values()] : [value];
    return ofEither(entries.map((each) => this.#ofFunction(new Run(run.code, run.rules, run.subject), each, step)));
  }

  #ofFunction(run: Run, value: Atoms, step: Step): Verdict {
    const { file, flow: code } = optionOf("function", value)?.code ?? {};
    if (!code) return PASSES;
    const call = { ...NO_ARGUMENTS, site: { file: file ?? "", line: code.line } };
    const verdict = settle(run, (each) => this.#enter(each, value, call));
    // Whoever signs in has no session yet, and is refused only for what the request says.
    if ((verdict.access === "unknown" ? word.ENTRANCE : word.LOGIN).test(this.#lastSegment)) return PASSES;
    if (verdict.access === "unknown" && /^(?:log|sign)in/.test(word.plain(`${step.symbol?.qualified}`))) return PASSES;
    const isCut =
      run.isSpent &&
      verdict.access === "public" &&
      allOf("call", code).some((each) => word.DEMANDS.test(word.plain(nameOf(each))));
    return isCut ? { access: "unknown", reason: "is too long to follow" } : verdict;
  }
}
