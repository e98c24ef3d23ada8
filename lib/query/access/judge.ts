// Runs one guard or one handler for an anonymous caller, and says what became of the request.

import type { Guard, Placed } from "../../model/access.ts";
import { allOf, headOf, NOTHING, nameOf, spell } from "../../model/flow.ts";
import { type Declared, isType } from "../symbols/table.ts";
import type { Code } from "./code.ts";
import { type Call, calleeOf, entryOf, invoke, NO_ARGUMENTS } from "./interpret/calls.ts";
import { collect, evaluate } from "./interpret/evaluate.ts";
import { deciderOf, verdictOfText } from "./interpret/guards.ts";
import { callLibrary } from "./interpret/library.ts";
import { valueOfSymbol } from "./interpret/names.ts";
import { type Jump, Run, type Subject } from "./interpret/run.ts";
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
import { reused } from "./reuse.ts";
import { type Step, stepOf } from "./steps.ts";
import { conclude, ofAll, ofAny, ofEither, ofLibrary, PASSES, settle, UNREAD, type Verdict } from "./verdicts.ts";

/** A call by the framework, of a guard or of a handler. */
type Entry = Call & { guard?: Guard };

const MAX_LAYERS = 5;
function scopeIn(file: string, owner?: Declared): Variables {
  return { file, names: new Map(), self: owner && thing([], new Map(), { type: owner }), home: owner };
}

/** Whether a call is given one of the project's own checks, other than as an option, as `when(isOn, requireAuth)` is. */
function isGivenCheck(code: Code, { file, flow }: Placed): boolean {
  const given = flow.kind === "call" ? flow.args.filter(({ kind }) => kind !== "pair" && kind !== "list") : [];
  return given
    .flatMap((each) => [...allOf("name", each), ...allOf("get", each)])
    .filter(({ name }) => word.CHECKS_CALLER.test(word.plain(name)))
    .some((each) =>
      code.symbolsAt(file, each).some((symbol) => isType(symbol) || symbol.definition.kind === "function"),
    );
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
    if (options.length > 1) return ofEither(options.map((atom) => this.#enter(run.anew(), [atom], call, depth)));
    const [atom] = options;
    if (depth > MAX_LAYERS || !atom || atom.kind === "next") return PASSES;
    if (atom.kind === "unknown" && atom.verdict)
      return { ...PASSES, access: atom.verdict, reason: "decides by a test that it is given" };
    if (atom.kind === "object" && !atom.type)
      return (atom.operator === "|" ? ofAny : ofAll)(
        atom.items.map((item) => this.#enter(run.anew(), item, call, depth + 1)),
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
        else if (truth !== false)
          run.exits.push({
            ...(answer && answer !== path.sent ? exit : own),
            answer,
            isPanic: isThrown && run.rules.returnsErrors === true,
            hasReturned: true,
          });
        if (truth !== true)
          run.exits.push({ ...exit, answer: { kind: "answer", status: 403, refuses: true, ...site } });
      }
    };
    for (const jump of run.returns.splice(0)) end(jump, false);
    for (const jump of run.throws.splice(0)) end(jump, true);
    const verdict = conclude(run);
    if (inner.length === 0 || verdict.access === "protected") return verdict;
    const next = (value: Atoms): Verdict => this.#enter(run.anew(), value, { ...call, name: "", items: [] }, depth + 1);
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
    const call = { ...NO_ARGUMENTS, name, site: { file, line }, guard, ...(extras && { extras }) };
    const verdict = this.#enter(run, value, call);
    const isOpaque = verdict.access === "public" && !isCode(value) && !made?.verdict && !verdictOfText(run, text);
    return isOpaque && use && isGivenCheck(this.#code, use)
      ? { access: "unknown", reason: "is given a check of the caller, and its code was not read" }
      : verdict;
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
      if (!guard.defined && this.#code.isFromBroken(guard.file, guard.name))
        return { access: "unknown", reason: "is in a file that does not parse" };
      return run
        ? reused(run, guard, (each) => this.#ofGuard(each, guard))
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
    const { maker } = step;
    const made = maker && run?.setUp(maker.flow, false, (own) => evaluate(own, scopeIn(maker.file), maker.flow));
    if (made && !isAll("function", made)) return UNREAD;
    const value = made ?? (run && this.#valueOfCode(run, step));
    if (!run || !value) return PASSES;
    // A request names one of a table of functions, such as a page's form actions.
    const table = optionOf("object", value);
    const entries = table && !table.type ? [...table.fields.values()] : [value];
    return ofEither(entries.map((each) => this.#ofFunction(run.anew(), each, step)));
  }

  #ofFunction(run: Run, value: Atoms, step: Step): Verdict {
    const { file, flow: code } = optionOf("function", value)?.code ?? {};
    if (!code) return PASSES;
    const call = { ...NO_ARGUMENTS, site: { file: file ?? "", line: code.line } };
    const verdict = settle(run, (each) => this.#enter(each, value, call));
    // Whoever signs in has no session yet, and is refused only for what the request says.
    const mayBeEntrance = verdict.access === "unknown" && !word.OF_RECORD.test(this.#subject.route.facts.url);
    if ((mayBeEntrance ? word.ENTRANCE : word.LOGIN).test(this.#lastSegment)) return PASSES;
    if (verdict.access === "unknown" && /^(?:log|sign)in/.test(word.plain(`${step.symbol?.qualified}`))) return PASSES;
    if (verdict.access === "protected" && word.CALLBACK.test(this.#subject.route.facts.path))
      return { access: "unknown", reason: "refuses a caller who has not begun to sign in" };
    const isCut =
      run.isSpent &&
      verdict.access === "public" &&
      allOf("call", code).some((each) => word.DEMANDS.test(word.plain(nameOf(each))));
    return isCut ? { access: "unknown", reason: "is too long to follow" } : verdict;
  }
}
