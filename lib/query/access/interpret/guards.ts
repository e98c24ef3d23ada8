// Calls into libraries that make, combine or run guards.
import { anyMatches, matchesPattern } from "../../../analysis/frameworks/guards.ts";
import type { Access } from "../../../model/access.ts";
import { allOf, type Flow, nameOf } from "../../../model/flow.ts";
import { argumentsOf, type Call, invoke, NO_ARGUMENTS } from "./calls.ts";
import { evaluate } from "./evaluate.ts";
import type { LibraryCall } from "./library.ts";
import { valueOfSymbol } from "./names.ts";
import { bind } from "./parameters.ts";
import type { Run } from "./run.ts";
import {
  ABSENT,
  type Atoms,
  answer,
  type Closure,
  constant,
  From,
  joined,
  NEXT_STEP,
  NONE,
  optionOf,
  textIn,
  thing,
  truthOf,
  unknown,
  type Variables,
} from "./values.ts";
import * as word from "./words.ts";

/** The field of a function that tests a request's path against these patterns. */
const PATTERNS = "%patterns";

/** Turns the caller away, as a library does that finds no credentials. */
export function refuse(run: Run, { site, use }: Call): Atoms {
  if (run.path) run.path = { ...run.path, cause: From.anonymous, isGated: true };
  if (run.calls.length === 1) run.witness = use;
  return run.raise(answer(401, From.anonymous), site);
}

/** What the rules say of a library's guard. */
export function verdictOfText({ rules, subject }: Pick<Run, "rules" | "subject">, text: string): Access | undefined {
  const verdict = rules.guards.find(([spelling]) => spelling.test(text))?.[1];
  if (verdict !== "writes") return verdict;
  return subject.route.test(({ method }) => word.SAFE_METHODS.includes(method)) ? "public" : "protected";
}

/** The method by which a subclass of a library's guard takes over the decision. */
export function deciderOf(run: Run, self: Atoms | undefined): Atoms | undefined {
  const type = optionOf("object", self)?.type;
  const [method] = type && run.rules.decider ? run.membersOf(type, run.rules.decider) : [];
  return method && valueOfSymbol(run, method, self);
}

/** Whether a function takes a request, and so is wrapped by the call that is given it, and not called back. */
function takesRequest({ code }: Closure): boolean {
  const names = code.flow.parameters
    .slice(0, 2)
    .flatMap(({ target }) => allOf("name", target).map(({ name }) => word.plain(name)));
  return (
    code.flow.parameters[0]?.isRest === true ||
    (!/^err/.test(names[0] ?? "") && names.some((name) => word.REQUEST.test(name) || name === "next"))
  );
}

/** The value that a decorator of the handler has put under a key. */
function metadataOf(run: Run, key: Atoms): Atoms {
  const identity = (value: Atoms | undefined): string =>
    textIn(value) ?? optionOf("unknown", value)?.name ?? optionOf("object", value)?.type?.definition.name ?? "";
  const find = (file: string, flow: Flow, scope: Variables, depth: number): Atoms | undefined => {
    for (const call of allOf("call", flow)) {
      const given = (at: number): Atoms =>
        call.args[at] ? run.aside(() => evaluate(run, scope, call.args[at] as Flow)) : constant(true);
      if (run.rules.metadata?.sets.test(nameOf(call)) && identity(given(0)) === identity(key)) return given(1);
      if (depth === 0 && [nameOf(call), `${nameOf(call)}Attribute`].includes(identity(key)))
        return run.rules.metadata?.sets.source === "^$"
          ? [{ kind: "unknown", name: "", text: "", isTruthy: true, from: 0 }]
          : given(0);
      for (const each of depth < 3 && call.callee.kind !== "call" ? run.code.resolve({ file, flow: call }) : []) {
        const inner: Variables = { file: each.file, names: new Map() };
        const items = call.args.map((_, at) => given(at));
        if (each.flow.kind === "function") bind(run, inner, each.flow, { ...NO_ARGUMENTS, items });
        const found = each.flow.kind === "class" ? undefined : find(each.file, each.flow, inner, depth + 1);
        if (found) return found;
      }
    }
    return undefined;
  };
  for (const { file, flow } of run.subject.route.read("decorators")) {
    const found = find(file, flow, { file, names: new Map() }, 0);
    if (found) return found;
  }
  return NONE;
}

/** Whether the request's path fits one of some patterns, as routers write them; undefined if that is not known. */
function matchesAnyPath(run: Run, patterns: Atoms): boolean | undefined {
  const sources = (optionOf("object", patterns)?.items ?? [patterns]).map((each) => {
    const text = textIn(each);
    if (optionOf("constant", each)?.isPattern) return text;
    return text && `^${text.replace(/\/(?::\w+)?\*/g, ".*").replace(/:\w+/g, "[^/]+")}/?$`;
  });
  return anyMatches(sources, (each) => matchesPattern(each, run.subject.route.read("path")));
}

/** A guard that leaves some paths out, as `except(paths, guard)` and `guard.unless({ path })` do, or a test of the path. */
export function ofPaths(run: Run, { call, name, callee, receiver }: LibraryCall): Atoms | undefined {
  const [first, ...rest] = call.items;
  const except = (paths: Atoms | undefined, guard: Atoms): Atoms | undefined => {
    const isExempt = paths && matchesAnyPath(run, paths);
    return paths && (isExempt === undefined ? joined(NEXT_STEP, guard) : isExempt ? NEXT_STEP : guard);
  };
  if (/^getrequest(?:url|path)$/.test(name) && !receiver)
    return [{ kind: "constant", value: run.subject.route.read("path"), name: "url", from: From.route }];
  if (name === "except" && rest.length > 0) return except(first, thing(rest));
  if (name === "unless" && receiver) return except(optionOf("object", first)?.fields.get("path"), receiver);
  if (name === "createroutematcher" && first) return thing([], new Map([[PATTERNS, first]]));
  const patterns = optionOf("object", callee)?.fields.get(PATTERNS);
  const matches = patterns && matchesAnyPath(run, patterns);
  return patterns && (matches === undefined ? unknown(From.route) : constant(matches));
}

/** A library's guard that lets a request through if a test, given one argument, is true. */
function guardBy(run: Run, { call, text }: LibraryCall, test: Atoms, given: Atoms): Atoms {
  const { usually } = truthOf(run.aside(() => invoke(run, test, { ...NO_ARGUMENTS, items: [given] })));
  const verdict = usually === undefined ? "unknown" : usually ? "public" : "protected";
  return [{ kind: "unknown", name: call.name, text, verdict, from: 0 }];
}

/** The options of a library's guard that name a test of which requests it skips, and the guard that is made of them. */
function ofSkipper(run: Run, site: LibraryCall): Atoms | undefined {
  const { call, path } = site;
  const test = run.rules.skippers?.map((name) => call.fields.get(name)).find(Boolean);
  const options = optionOf("unknown", call.items[0])?.verdict && call.items[0];
  if (
    !(test || options) ||
    verdictOfText(run, `${path}(${[...call.fields.keys()].filter((key) => call.fields.get(key) !== test)})`) !==
      "protected"
  )
    return undefined;
  if (!test || !optionOf("function", test)) return options || undefined;
  return guardBy(run, site, test, unknown(0, "context", "request"));
}

/** A call that the language's rules know: it checks the caller, passes the request on, or reads a handler's metadata. */
export function ofRules(run: Run, site: LibraryCall): Atoms | undefined {
  const { call, name, callee, receiver, callback, written, text } = site;
  const { rules, subject } = run;
  const [first, second] = call.items;
  if (call.name === rules.testsUser && callback) return guardBy(run, site, [callback], ABSENT);
  const skipping = ofSkipper(run, site);
  if (skipping) return skipping;
  // What such a guard wraps is still behind it.
  const { verdict } = optionOf("unknown", callee) ?? {};
  if (verdict && (callback || optionOf("next", first))) return callee;
  const isDemand = [text, written].some((each) => rules.demands?.test(each));
  if (isDemand && rules.returnsErrors) return answer(401, From.anonymous);
  if (isDemand || verdict === "protected" || subject.declared.has(call.name)) return refuse(run, call);
  const isOnRequest = receiver ? optionOf("unknown", receiver)?.role === "request" : !rules.hasBuiltinNext;
  if (/^(?:next|dofilter|proceed)$/.test(name) && isOnRequest && subject.isGuard) return run.pass();
  return first && rules.metadata?.gets.test(written)
    ? metadataOf(run, /annotation/.test(name) ? (second ?? first) : first)
    : undefined;
}

/** Whether a call is given the request or the next step, or is one of a base class. */
function isRun({ call, path }: LibraryCall): boolean {
  const isGiven = (each: Atoms): boolean =>
    optionOf("next", each) !== undefined || optionOf("unknown", each)?.role === "request";
  return path.startsWith("super ") || argumentsOf(call).some(isGiven);
}

/** A library's guard that is run by hand, as in `passport.authenticate("jwt")(req, res, next)`. */
export function ofGuardRun(run: Run, site: LibraryCall): Atoms | undefined {
  const { call, path, scope } = site;
  const verdict = isRun(site) ? verdictOfText(run, path) : undefined;
  if (verdict === "unknown" && !run.path?.isUnusual) run.doubts.push({ name: call.name, ...call.site });
  if (verdict !== "protected") return verdict === "public" && call.isByFramework ? ABSENT : undefined;
  const decider = path.startsWith("super ") && deciderOf(run, scope.self);
  if (!decider) return refuse(run, call);
  const items = [NONE, ABSENT, unknown(), unknown(0, "context", "request")];
  return invoke(run, decider, { ...call, items }).length > 0 ? constant(true) : [];
}

/** A chain of middleware, which is a list of it, or a wrapper that only passes a request on, which is what it wraps. */
export function ofChain(run: Run, site: LibraryCall): Atoms | undefined {
  const { call, name, receiver, callback, written, text } = site;
  const [given, steps] = [argumentsOf(call), optionOf("object", receiver)?.items ?? []];
  if (/^(?:sequence|compose|chain|every|combine)$/.test(name) ? callback : written === "alice.New")
    return thing(call.items);
  if (/^(?:append|extend|with|concat)$/.test(name) && steps.some((each) => optionOf("function", each)))
    return thing([...steps, ...call.items]);
  const wrapped = callback && takesRequest(callback) ? callback : optionOf("next", given.flat());
  const isWrapped = wrapped && (wrapped.kind === "function" || given.length === 1);
  return isWrapped && !written.startsWith("inspect.") && !verdictOfText(run, text) ? [wrapped] : undefined;
}
