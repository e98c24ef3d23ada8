import { type Flow, nameOf, spell } from "../../../model/flow.ts";
import { ofAnswer } from "./answers.ts";
import { argumentsOf, type Call, invoke, NO_ARGUMENTS } from "./calls.ts";
import { textual } from "./compare.ts";
import { attempt, evaluate, forEachOf } from "./evaluate.ts";
import { ofChain, ofGuardRun, ofPaths, ofRules, verdictOfText } from "./guards.ts";
import { attributeOf, keyOf } from "./request.ts";
import type { Run } from "./run.ts";
import {
  ABSENT,
  type Atom,
  type Atoms,
  answer,
  answerIn,
  type Closure,
  constant,
  contentsOf,
  From,
  isAll,
  isNothing,
  joined,
  NO_SESSION,
  NONE,
  optionOf,
  originOf,
  textIn,
  thing,
  truthOf,
  unknown,
  usual,
  type Variables,
} from "./values.ts";
import * as word from "./words.ts";

/** A call that is not followed, with what is known of it. */
export interface LibraryCall {
  call: Call;
  scope: Variables;
  callee: Atoms;
  receiver: Atoms | undefined;
  /** The last function among its arguments. */
  callback: (Atom & Closure) | undefined;
  /** Its name, made plain. */
  name: string;
  /** Its callee as it is written, as it was reached, and as it was reached with its arguments. */
  written: string;
  path: string;
  text: string;
}

const LOOKS_UP =
  /^(?:|get|fetch|dig|has|hasheader|header|cookie|values?|mustget|get(?:string|int\d*|uint|bool|header|cookie|attribute|one|first|all)|trygetvalue|contains(?:key)?|locals|key|param|query|input|getparameter|formvalue|cookies|peek|getenv|env|config)$/;
const GROWS = /^(?:push|append|add|addall|extend|insert|unshift|put|set)$/;
const OR_FAIL = /^(?:okor|okorelse|orelsethrow|context|withcontext)$/;
const OR_ELSE = /^(?:or|orelse|orelseget|unwrapor|unwraporelse|mapor|maporelse)$/;
const SAME =
  /^(?:await|clone|cloned|copied|asref|asderef|into|unwrap|expect|ok|maperr|freeze|dup|tolist|toarray|stream|iter|intoiter|aslist|set|frozenset|tuple|list|arraylist|hashset|configureawait|fromresult|resolve|just|cast|presence|intoresponse|map(?:into)?\w+body)$/;

/** Whether a call is given nothing but the request, constants, settings and what is absent. */
function isBare(call: Call): boolean {
  const isData = (atom: Atom): boolean =>
    atom.kind === "unknown" &&
    atom.role !== "request" &&
    atom.role !== "settings" &&
    !/secret|key|options|config|db|pool|store/i.test(atom.name);
  const values = argumentsOf(call);
  const hasInput = values.some((each) => originOf(contentsOf(each)) & From.input);
  return !hasInput && (!values.flat().some(isData) || values.some((each) => isAll("absent", each)));
}

/** Whether a call, by its name, gives the caller or the caller's credentials. */
export function givesCaller(call: Call): boolean {
  const name = word.plain(call.name);
  const isNamed = word.GIVES_CALLER.test(name) || word.CALLER.test(name) || word.SESSION.test(name);
  // `getUser(1)` and `getUser("admin")` look up somebody else.
  const isKeyed =
    /^(?:get|find|load|fetch)(?:user|account|member|admin)$/.test(name) &&
    call.items.some((each) => isAll("constant", each) && originOf(each) === 0);
  return isNamed && !isKeyed && isBare(call);
}

function callBack(run: Run, receiver: Atoms | undefined, call: Call, callback: Atom & Closure, result: Atoms): Atoms {
  const name = word.plain(call.name);
  const back = (...items: Atoms[]): Atoms => invoke(run, [callback], { ...NO_ARGUMENTS, site: call.site, items });
  if (receiver && /^(?:then|andthen|map|flatmap|tap|let)$/.test(name) && !optionOf("object", receiver))
    return name !== "then" && (isAll("absent", receiver) || isAll("answer", receiver)) ? receiver : back(receiver);
  if (receiver && /^(?:some|any|anymatch|find|exists|map|every|all|allmatch|foreach|each|filter)$/.test(name)) {
    if (isAll("absent", receiver)) return receiver;
    const results: Atoms[] = [];
    forEachOf(run, receiver, (item) => results.push(back(item)));
    const isKnown = optionOf("object", receiver)?.items.length === results.length;
    if (name === "map") return thing(results, new Map(), { isOpen: !isKnown });
    return /^(?:some|any|find|exists)/.test(name) ? anyOf(results, isKnown) : unknown(originOf(receiver, ...results));
  }
  if (/^(?:catch|finally|on|once|spawn|maperr|inspecterr|filter|sort\w*|reduce|refine|transform)$/.test(name))
    return receiver ?? result;
  const parameters = callback.code.flow.parameters.map(({ target }) => word.plain(nameOf(target)));
  const given = parameters.map((each): Atoms => {
    if (!isAll("absent", result)) return unknown(originOf(result), each);
    return /^e(?:rr(?:or)?)?$/.test(each) ? (word.VERIFIES.test(name) ? answer(0, From.anonymous) : NONE) : ABSENT;
  });
  const value = back(...given);
  return run.path ? (/transaction|cache|promise|run|span|scope|with/.test(name) ? value : result) : [];
}

function anyOf(results: readonly Atoms[], isWhole: boolean): Atoms {
  const truths = results.map((each) => truthOf(each).sure);
  if (truths.includes(true) && isWhole) return constant(true, originOf(...results));
  return truths.every((each) => each === false) && (results.length > 0 || isWhole)
    ? constant(false, originOf(...results))
    : unknown(originOf(...results));
}

/** What follows from a receiver or an argument that is absent, if anything does. */
function ofNothing(run: Run, callee: Atoms, receiver: Atoms | undefined, call: Call): Atoms | undefined {
  const name = word.plain(call.name);
  const given = argumentsOf(call);
  const hasInput = (originOf(...given.map((each) => contentsOf(each)), receiver ?? []) & From.input) !== 0;
  const [first = NONE] = call.items;
  const called = (): Atoms =>
    optionOf("function", first) ? invoke(run, first, { ...NO_ARGUMENTS, site: call.site }) : first;
  if (
    isAll("absent", receiver) ||
    (isAll("constant", receiver) && textIn(receiver) === undefined && OR_FAIL.test(name))
  ) {
    const from = originOf(receiver ?? []);
    const error = (): Atoms => answer(called().map(answerIn).find(Boolean)?.status ?? 0, from);
    if (OR_FAIL.test(name)) return name === "orelsethrow" ? run.raiseFor(from, error, call.site) : error();
    if (OR_ELSE.test(name)) return run.branch(constant(true, from), called, () => NONE);
    if (isAll("constant", callee)) return callee;
    if (word.VERIFIES.test(name) && !hasInput) return failed(run, call);
    return (hasInput && !word.PERMITS.test(name)) || isAll("unknown", callee) ? undefined : ABSENT;
  }
  const isGivenNothing =
    given.some((each) => each.length > 0 && usual(each).every(isNothing)) ||
    (!hasInput && given.flatMap((each) => contentsOf(usual(each))).some(isNothing));
  if (!isGivenNothing) return undefined;
  const mayBeSomething = usual(first).some((atom) => atom.kind === "constant" && atom.value);
  if (word.NEGATIVE.test(name)) return mayBeSomething ? undefined : constant(true, From.anonymous);
  if (word.VERIFIES.test(name) && (!hasInput || isAll("absent", first)) && !/^(?:is|has)/.test(name))
    return failed(run, call);
  return word.DERIVES.test(name) && (!hasInput || /compare|equal/.test(name)) && !/many|all|list/.test(name)
    ? ABSENT
    : undefined;
}

/** A call that cannot succeed: it throws where errors are thrown, and gives one where they are returned. */
function failed(run: Run, call: Call): Atoms {
  const error = answer(0, From.anonymous);
  return run.rules.returnsErrors ? error : run.raiseFor(From.anonymous, () => error, call.site);
}

/** A look-up of a key in a dictionary, or in a part of the request. */
function ofLookUp(run: Run, { call, name, scope, callee, receiver, callback }: LibraryCall): Atoms | undefined {
  if (name === "getattr" && !receiver) return attributeOf(run, scope, call.items);
  const [first, second] = call.items;
  if (name === "hasattr" && textIn(second) === "session") return constant(true);
  const key = optionOf("unknown", first)?.role === "request" ? second : first;
  if (
    !key ||
    isAll("absent", key) ||
    callback ||
    !(LOOKS_UP.test(name) || /^(?:get)?(?:session|cookie|header|requestheader)$/.test(name))
  )
    return undefined;
  const role = optionOf("unknown", callee)?.role;
  const isHolder = role === "input" || role === "settings" || /header|cookie|session/.test(name) || (role && !receiver);
  const holder = (isHolder ? callee : receiver) ?? [];
  const hasKeys = (atom: Atom): boolean =>
    call.name === "[]" ||
    atom.kind === "absent" ||
    (atom.kind === "object" && !atom.type && !/^(?:has|contains|key)/.test(name)) ||
    (atom.kind === "unknown" && atom.role !== undefined);
  if (holder.some(hasKeys) && !(isAll("absent", holder) && originOf(key) & From.input))
    return keyOf(run, scope, holder, key);
  return /header|cookie/.test(name) ? keyOf(run, scope, unknown(0, name, "request"), key) : undefined;
}

/** A method of a text, a list or an optional value. */
function ofData(run: Run, { call, name, scope, receiver, callback, written }: LibraryCall): Atoms | undefined {
  const [first, second] = call.items;
  if (written === "Promise.all") return first;
  const [list, own] = [optionOf("object", first), optionOf("object", receiver)];
  const isStatic = !receiver || (isAll("unknown", receiver) && originOf(receiver) === 0) || own?.isClass;
  if (own && !own.type && call.isDiscarded && GROWS.test(name)) own.isOpen = true;
  const simple = textual(run, scope, name, isStatic ? call.items : [receiver ?? [], ...call.items]);
  if (simple) return simple;
  if (name === "any" && list && !callback) return anyOf(list.items, !list.isOpen);
  if (/^(?:of|aslist|listof)$/.test(name) && isStatic && call.items.every((each) => isAll("constant", each)))
    return thing(call.items);
  if (
    !SAME.test(name) ||
    !(isStatic ? first && !second && !callback : !first || name === "maperr" || name === "expect")
  )
    return undefined;
  const value = (isStatic ? first : receiver) ?? NONE;
  if (name === "ok")
    return joined(...value.map((atom) => (atom.kind === "answer" ? constant(null, atom.from) : [atom])));
  if (name !== "maperr" || !callback || !isAll("answer", value)) return value;
  const mapped = invoke(run, [callback], { ...NO_ARGUMENTS, site: call.site, items: [value] });
  return answer(mapped.map(answerIn).find(Boolean)?.status ?? 0, originOf(value));
}

/** The caller, or the caller's session, if that is what a call gives. */
function callerFrom(run: Run, { call, name, receiver, text }: LibraryCall): Atoms | undefined {
  const isOthers = originOf(receiver ?? []) & From.input || optionOf("unknown", receiver)?.role === "settings";
  // `IsAuthenticated()` and `jwt({ secret })` make guards.
  const makesGuard = (/^[A-Z]/.test(call.name) || optionOf("object", call.items[0])) && verdictOfText(run, text);
  if (isOthers || makesGuard || !givesCaller(call)) return undefined;
  if (run.calls.length === 1) run.witness ??= call.use;
  return word.SESSION.test(name) ? NO_SESSION : ABSENT;
}

/** A result of which only the origin is known. */
function unknownFrom(run: Run, { call, name, callee, receiver, written, path, text }: LibraryCall): Atoms {
  // `client.request(options)` asks another server, whose answer holds no caller.
  if (name === "request" && written.includes(".") && call.items.length > 0) return unknown(0, "answer");
  if (isAll("constant", callee) || optionOf("unknown", callee)?.role) return callee;
  const all = [...(receiver ?? []), ...callee, ...contentsOf(argumentsOf(call).flat())];
  const about = word.plain(path);
  const bare =
    isBare(call) ||
    name.endsWith("fromrequest") ||
    (run.subject.assumesCredentials && /parse|verif|auth|token|session/.test(name));
  const takesRequest = bare && all.some((atom) => atom.kind === "unknown" && atom.role === "request");
  if (takesRequest && word.INPUT.test(name)) return unknown(From.input, name, "input");
  let from = originOf(all) & ~From.anonymous & (bare ? ~0 : ~From.request);
  if (takesRequest && !word.HARMLESS.test(name) && !/limit|throttle/.test(about)) {
    from |= /route|path|match|url/.test(about) ? From.route : From.request;
    if (word.CHECKS_CALLER.test(about) || /verif|valid|allow/.test(name)) from |= From.check;
  }
  return run.ofRequest(unknown(from, call.name, undefined, text));
}

/** Whether a call sends the caller's cookies or token on to another server, which then decides. */
function forwardsCredentials(call: Call): boolean {
  const options = [call.fields, ...call.items.flatMap((each) => optionOf("object", each)?.fields ?? [])];
  const headers = options.flatMap((each) => [...(optionOf("object", each.get("headers"))?.fields ?? [])]);
  return headers.some(([key, value]) => /^(?:cookie|authorization)$/i.test(key) && originOf(value) & From.anonymous);
}

/** Any other call. */
function ofOther(run: Run, site: LibraryCall): Atoms {
  const { call, name, callee, receiver, callback, text } = site;
  const given = argumentsOf(call);
  const callsBackWithNothing =
    callback && (given.some((each) => isAll("absent", each)) || verdictOfText(run, text) === "protected");
  const nothing = callsBackWithNothing ? ABSENT : ofNothing(run, callee, receiver, call);
  if (!run.path) return [];
  const caller = callerFrom(run, site);
  const result = nothing ?? caller ?? unknownFrom(run, site);
  run.risked |= originOf(result);
  if (!run.path.isUnusual) {
    const isUnasked = run.path.cause === 0 && !run.expectsNoUser && !caller && word.QUERIES.test(name);
    if (isUnasked && contentsOf(given.flat()).some((atom) => atom.kind === "absent" && !atom.isSession))
      run.usesUser ??= call.site;
    const mayCheck =
      (!run.subject.isGuard && forwardsCredentials(call)) ||
      (word.DEMANDS.test(name) && call.isDiscarded && (isBare(call) || name.startsWith("authori"))) ||
      // An earlier guard may have left a checker on the request, as in `res.locals.access.can("edit")`.
      (originOf(receiver ?? []) & From.request && word.ASKS_CHECKER.test(site.written)) ||
      run.code.isFromBroken(call.site.file, site.written);
    if (mayCheck) run.doubts.push({ name: call.name, ...call.site });
  }
  const isCalled = nothing && receiver && (OR_FAIL.test(name) || OR_ELSE.test(name));
  return callback && !isCalled ? callBack(run, receiver, call, callback, result) : result;
}

/** The result of a call that is not followed, by the first rule that knows it. */
export function callLibrary(run: Run, scope: Variables, callee: Atoms, receiver: Atoms | undefined, call: Call): Atoms {
  const flow = call.use?.flow;
  const written = flow?.kind === "call" ? spell(flow.callee) : call.name;
  const path = optionOf("unknown", callee)?.text ?? written;
  const spelt = (each: Flow, at: number): string => JSON.stringify(textIn(call.items[at])) ?? spell(each);
  const text =
    flow?.kind === "call"
      ? `${path}(${[...flow.args.map(spelt), ...(flow.typeArguments ?? []).map(spell)].join(", ").slice(0, 300)})`
      : path;
  const callback = argumentsOf(call)
    .flatMap((each) => optionOf("function", each) ?? [])
    .at(-1);
  if (/^(?:log\.Fatal\w*|os\.Exit)$/.test(written)) return run.raise(answer(500), call.site);
  if (!callback && written.split(/[.(]/).some((part) => word.LOGS.test(word.plain(part)))) return unknown();
  const site = { call, scope, callee, receiver, callback, name: word.plain(call.name), written, path, text };
  for (const rule of [ofPaths, ofRules, ofGuardRun, ofLookUp, ofAnswer, ofData, ofChain]) {
    const value = rule(run, site);
    if (value) return value;
  }
  return ofOther(run, site);
}

/** `promise.catch(handler)`, which is a `try`. */
export function caughtBy(run: Run, scope: Variables, body: Flow, handler: Flow): Atoms {
  return attempt(
    run,
    () => evaluate(run, scope, body),
    [{ types: [], body: handler }],
    (_, error) =>
      invoke(run, evaluate(run, scope, handler), {
        ...NO_ARGUMENTS,
        name: nameOf(handler),
        site: { file: scope.file, line: 0 },
        items: [error],
      }),
  );
}
