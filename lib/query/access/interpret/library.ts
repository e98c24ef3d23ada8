// Calls into libraries, and others that are not followed. Their names and their arguments say what they do.
import { anyMatches, matchesPattern } from "../../../analysis/frameworks/guards.ts";
import type { Access } from "../../../model/access.ts";
import { allOf, type Flow, nameOf, spell } from "../../../model/flow.ts";
import { argumentsOf, type Call, invoke, NO_ARGUMENTS } from "./calls.ts";
import { textual } from "./compare.ts";
import { attempt, evaluate, forEachOf } from "./evaluate.ts";
import { keyOf, valueOfSymbol } from "./names.ts";
import type { Run } from "./run.ts";
import {
  ABSENT,
  type Answer,
  type Atom,
  answer,
  answerIn,
  asBoolean,
  type Closure,
  constant,
  contentsOf,
  From,
  isAll,
  isNothing,
  joined,
  NEXT_STEP,
  NO_SESSION,
  NONE,
  optionOf,
  originOf,
  type Scope,
  statusIn,
  textIn,
  thing,
  truthOf,
  unknown,
  usual,
  type Value,
} from "./values.ts";
import * as word from "./words.ts";

const LOOKS_UP =
  /^(?:|get|fetch|dig|has|hasheader|header|cookie|value|mustget|get(?:string|int\d*|uint|bool|header|cookie|attribute|one|first|all)|trygetvalue|contains(?:key)?|locals|key|param|query|input|getparameter|formvalue|cookies|peek|getenv|env|config)$/;
/** Under this key is kept an answer that has been written, where that does not stop the request. */
const WRITTEN = "%written";
const PATTERNS = "%patterns";
const OR_FAIL = /^(?:okor|okorelse|orelsethrow|context|withcontext|expect)$/;
const OR_ELSE = /^(?:or|orelse|orelseget|unwrapor|unwraporelse|mapor|maporelse)$/;
const SAME =
  /^(?:await|clone|cloned|copied|asref|asderef|into|unwrap|ok|maperr|freeze|dup|tolist|toarray|stream|iter|intoiter|aslist|set|frozenset|tuple|list|arraylist|hashset|configureawait|fromresult|resolve|just|cast|presence|intoresponse|map(?:into)?\w+body)$/;

/** Turns the caller away, as a library does that finds no credentials. */
export function refuse(run: Run, { site, use }: Call): Value {
  if (run.path) run.path = { ...run.path, cause: From.anonymous, isGated: true };
  if (run.calls.length === 1) run.witness = use;
  return run.raise(answer(401, From.anonymous), site);
}

/** What the rules say of a library's guard. */
export function verdictOfText({ rules, subject }: Pick<Run, "rules" | "subject">, text: string): Access | undefined {
  const verdict = rules.guards.find(([spelling]) => spelling.test(text))?.[1];
  if (verdict !== "writes") return verdict;
  return word.SAFE_METHODS.includes(subject.route.read("method")) ? "public" : "protected";
}

/** The method by which a subclass of a library's guard takes over the decision. */
export function deciderOf(run: Run, self: Value | undefined): Value | undefined {
  const type = optionOf("object", self)?.type;
  const [method] = type && run.rules.decider ? run.membersOf(type, run.rules.decider) : [];
  return method && valueOfSymbol(run, method, self);
}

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

/** The status among a call's arguments. Only 401 and 403 count unless the call is known to answer. */
export function signalOf(call: Call, answers: boolean): (Atom & Answer) | undefined {
  const worded = (atom: Atom): Value => {
    const text =
      atom.kind === "constant" && typeof atom.value === "string" && /^[\w ]{3,24}\.?$/.test(atom.value)
        ? word.plain(atom.value)
        : "";
    const status = answers ? word.statusNamed(text) : undefined;
    return status ? answer(status) : statusIn(atom);
  };
  const atoms = argumentsOf(call).flatMap((each) => (usual(each).length === 1 ? contentsOf(usual(each), 2) : []));
  const found = atoms
    .flatMap((atom) => optionOf("answer", worded(atom)) ?? [])
    .filter((each) => answers || each.refuses);
  // A number says more than a word or an error beside it.
  const numbered = atoms.flatMap((atom) =>
    atom.kind === "constant" ? (optionOf("answer", statusIn(atom)) ?? []) : [],
  );
  return (
    (answers ? numbered[0] : undefined) ??
    found.find(({ refuses }) => refuses) ??
    found.find(({ status }) => status) ??
    found[0]
  );
}

/** The redirect that a call makes, if it makes one. */
function redirectOf(text: string, call: Call): (Atom & Answer) | undefined {
  if (!/redirect|to_route|seeother/i.test(text)) return undefined;
  const targets = argumentsOf(call)
    .slice(0, 4)
    .flatMap((each) => contentsOf(each, 2))
    .filter(({ kind, from }) => kind !== "constant" || !(from & From.route));
  const texts = targets.map((atom) =>
    atom.kind === "constant" ? String(atom.value) : atom.kind === "unknown" ? atom.text : "",
  );
  const written =
    call.use?.flow.kind === "call" ? call.use.flow.args.filter(({ kind }) => kind !== "pair").map(spell) : [];
  const isToSignIn =
    /guest$/.test(call.name) || [call.name, ...texts, ...written].some((each) => word.SIGN_IN.test(each));
  return optionOf("answer", answer(302, 0, "redirect", isToSignIn));
}

/** Makes the answer that a call makes. It is sent if the call is on the response, and thrown if its result is dropped. */
function respond(run: Run, callee: Value, receiver: Value | undefined, call: Call, text: string): Value | undefined {
  const name = word.plain(call.name);
  const own = optionOf("answer", callee) ?? (isAll("answer", receiver) ? optionOf("answer", receiver) : undefined);
  if (own && receiver && /^(?:is|has|get|to(?:string|s)$|error$|message|includes)/.test(name))
    return unknown(own.from & ~From.anonymous);
  if (/^(?:is|as$|has|equal)/.test(name) && !own) return undefined;
  const answers = word.ANSWERS.test(name) || own !== undefined;
  const redirect = own?.refuses ? undefined : redirectOf(own?.status === 302 ? "redirect" : text, call);
  const given = signalOf(call, answers);
  const failure = /(?:error|errorf|exception|^err|^errors?new)$/.test(word.plain(text.replace(/\(.*/s, "")))
    ? optionOf("answer", answer(0, 0, call.name))
    : undefined;
  const made =
    [given, own, redirect].find((each) => each?.refuses) ??
    (given?.status ? given : undefined) ??
    redirect ??
    own ??
    given ??
    failure;
  const possible = argumentsOf(call)
    .flat()
    .filter((atom) => atom.kind === "answer" && atom.refuses && atom.from & From.anonymous);
  if (!made && answers && possible.length > 0) return [...possible, ...unknown()];
  if (!made || !run.path) return undefined;
  const isOnResponse =
    [receiver ?? [], ...call.items.slice(0, 2)].some((each) => optionOf("unknown", each)?.role === "request") ||
    /^(?:res|response|reply|c|ctx|w)\./.test(text);
  const result = [{ ...made, name: own?.name || call.name }];
  const sends =
    made.status > 0 || (isOnResponse && answers)
      ? isOnResponse || /^(?:render|head|redirectto|redirectback\w*)$/.test(name)
      : false;
  if (run.subject.aborts && sends) {
    run.write(run.stored, WRITTEN, result);
    return result;
  }
  if (/^(?:throw|halt|reject)$/.test(name) || (name === "abort" && !receiver)) return run.raise(result, call.site);
  if (sends) run.send(made, call.site);
  else if (call.isDiscarded && made.status > 0 && !receiver) return run.raise(result, call.site);
  return result;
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

function callBack(run: Run, receiver: Value | undefined, call: Call, callback: Atom & Closure, result: Value): Value {
  const name = word.plain(call.name);
  const back = (...items: Value[]): Value => invoke(run, [callback], { ...NO_ARGUMENTS, site: call.site, items });
  if (receiver && /^(?:then|andthen|map|flatmap|tap|let)$/.test(name) && !optionOf("object", receiver))
    return name !== "then" && (isAll("absent", receiver) || isAll("answer", receiver)) ? receiver : back(receiver);
  if (receiver && /^(?:some|any|anymatch|find|exists|map|every|all|allmatch|foreach|each|filter)$/.test(name)) {
    if (isAll("absent", receiver)) return receiver;
    const results: Value[] = [];
    forEachOf(run, receiver, (item) => results.push(back(item)));
    const isKnown = optionOf("object", receiver)?.items.length === results.length;
    if (name === "map") return thing(results, new Map(), { isOpen: !isKnown });
    return /^(?:some|any|find|exists)/.test(name) ? anyOf(results, isKnown) : unknown(originOf(receiver, ...results));
  }
  if (
    /^(?:catch|finally|on|once|settimeout|setinterval|spawn|maperr|inspecterr|filter|sort\w*|reduce|refine|transform)$/.test(
      name,
    )
  )
    return receiver ?? result;
  const parameters = callback.code.flow.parameters.map(({ target }) => word.plain(nameOf(target)));
  const given = parameters.map((each): Value => {
    if (!isAll("absent", result)) return unknown(originOf(result), each);
    return /^e(?:rr(?:or)?)?$/.test(each) ? (word.VERIFIES.test(name) ? answer(0, From.anonymous) : NONE) : ABSENT;
  });
  const value = back(...given);
  return run.path ? (/transaction|cache|promise|run|span|scope|with/.test(name) ? value : result) : [];
}

function anyOf(results: readonly Value[], isWhole: boolean): Value {
  const truths = results.map((each) => truthOf(each).sure);
  if (truths.includes(true) && isWhole) return constant(true, originOf(...results));
  return truths.every((each) => each === false) && results.length > 0
    ? constant(false, originOf(...results))
    : unknown(originOf(...results));
}

/** The value that a decorator of the handler has put under a key. */
function metadataOf(run: Run, key: Value): Value {
  const identity = (value: Value | undefined): string =>
    textIn(value) ?? optionOf("unknown", value)?.name ?? optionOf("object", value)?.type?.definition.name ?? "";
  const find = (file: string, flow: Flow, scope: Scope, depth: number): Value | undefined => {
    for (const call of allOf("call", flow)) {
      const given = (at: number): Value =>
        call.args[at] ? run.aside(() => evaluate(run, scope, call.args[at] as Flow)) : constant(true);
      if (run.rules.metadata?.sets.test(nameOf(call)) && identity(given(0)) === identity(key)) return given(1);
      if (depth === 0 && [nameOf(call), `${nameOf(call)}Attribute`].includes(identity(key)))
        return run.rules.metadata?.sets.source === "^$"
          ? [{ kind: "unknown", name: "", text: "", isTruthy: true, from: 0 }]
          : given(0);
      for (const each of depth < 3 && call.callee.kind !== "call" ? run.code.resolve({ file, flow: call }) : []) {
        const inner: Scope = { file: each.file, names: new Map() };
        for (const [at, { target, fallback, isRest }] of each.flow.kind === "function"
          ? each.flow.parameters.entries()
          : [])
          inner.names.set(
            nameOf(target),
            isRest
              ? thing(call.args.slice(at).map((_, more) => given(at + more)))
              : call.args[at]
                ? given(at)
                : fallback
                  ? run.aside(() => evaluate(run, inner, fallback))
                  : NONE,
          );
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

/** What follows from a receiver or an argument that is absent, if anything does. */
function ofNothing(run: Run, callee: Value, receiver: Value | undefined, call: Call): Value | undefined {
  const name = word.plain(call.name);
  const given = argumentsOf(call);
  const hasInput = (originOf(...given.map((each) => contentsOf(each)), receiver ?? []) & From.input) !== 0;
  const [first = NONE] = call.items;
  const called = (): Value =>
    optionOf("function", first) ? invoke(run, first, { ...NO_ARGUMENTS, site: call.site }) : first;
  if (
    isAll("absent", receiver) ||
    (isAll("constant", receiver) && textIn(receiver) === undefined && OR_FAIL.test(name))
  ) {
    const from = originOf(receiver ?? []);
    const error = (): Value => answer(called().map(answerIn).find(Boolean)?.status ?? 0, from);
    if (OR_FAIL.test(name))
      return name === "orelsethrow"
        ? run.branch(
            constant(true, from),
            () => run.raise(error(), call.site),
            () => NONE,
          )
        : error();
    if (OR_ELSE.test(name)) return run.branch(constant(true, from), called, () => NONE);
    if (isAll("constant", callee)) return callee;
    if (word.VERIFIES.test(name) && !hasInput) return failed(run, call);
    return (hasInput && !word.PERMITS.test(name)) || isAll("unknown", callee) ? undefined : ABSENT;
  }
  const isGivenNothing =
    given.some((each) => each.length > 0 && usual(each).every(isNothing)) ||
    (!hasInput && given.flatMap((each) => contentsOf(usual(each))).some(isNothing));
  if (!isGivenNothing) return undefined;
  if (word.NEGATIVE.test(name)) return constant(true, From.anonymous);
  if (word.VERIFIES.test(name) && (!hasInput || isAll("absent", first)) && !/^(?:is|has)/.test(name))
    return failed(run, call);
  return word.DERIVES.test(name) && (!hasInput || /compare|equal/.test(name)) && !/many|all|list/.test(name)
    ? ABSENT
    : undefined;
}

/** A call that cannot succeed: it throws where errors are thrown, and gives one where they are returned. */
function failed(run: Run, call: Call): Value {
  if (run.rules.returnsErrors) return answer(0, From.anonymous);
  return run.branch(
    constant(true, From.anonymous),
    () => run.raise(answer(0, From.anonymous), call.site),
    () => NONE,
  );
}

/** Whether the request's path fits one of some patterns, as routers write them; undefined if that is not known. */
function matchesAnyPath(run: Run, patterns: Value): boolean | undefined {
  const sources = (optionOf("object", patterns)?.items ?? [patterns]).map((each) => {
    const text = textIn(each);
    if (optionOf("constant", each)?.isPattern) return text;
    return text && `^${text.replace(/\/(?::\w+)?\*/g, ".*").replace(/:\w+/g, "[^/]+")}/?$`;
  });
  return anyMatches(sources, (each) => matchesPattern(each, run.subject.route.read("path")));
}

/** The result of a call that is not followed. */
export function callLibrary(run: Run, scope: Scope, callee: Value, receiver: Value | undefined, call: Call): Value {
  const name = word.plain(call.name);
  const target = optionOf("unknown", callee);
  const flow = call.use?.flow;
  const written = flow?.kind === "call" ? spell(flow.callee) : call.name;
  const path = target?.text ?? written;
  const text = flow?.kind === "call" ? `${path}(${flow.args.map(spell).join(", ").slice(0, 300)})` : path;
  const given = argumentsOf(call);
  const [first, second] = call.items;
  const callback = given.flatMap((each) => optionOf("function", each) ?? []).at(-1);
  if (!callback && written.split(/[.(]/).some((part) => word.LOGS.test(word.plain(part)))) return unknown();
  const grown =
    /^(?:push|append|add|addall|extend|insert|unshift|put|set)$/.test(name) &&
    call.isDiscarded &&
    optionOf("object", receiver);
  if (grown && !grown.type) grown.isOpen = true;
  if (call.name === run.rules.testsUser && callback) {
    const { usually } = truthOf(run.aside(() => invoke(run, [callback], { ...NO_ARGUMENTS, items: [ABSENT] })));
    const verdict = usually === undefined ? "unknown" : usually ? "public" : "protected";
    return [{ kind: "unknown", name: call.name, text, verdict, from: 0 }];
  }
  // What such a guard wraps is still behind it.
  if (target?.verdict)
    return callback || optionOf("next", first)
      ? callee
      : target.verdict === "protected"
        ? refuse(run, call)
        : unknown();
  // A guard with some paths left out: `except(paths, guard)` and `guard.unless({ path })`.
  const exempt =
    name === "except" && second
      ? first
      : name === "unless" && receiver
        ? optionOf("object", first)?.fields.get("path")
        : undefined;
  if (exempt) {
    const isExempt = matchesAnyPath(run, exempt);
    const guarded = name === "except" ? thing(call.items.slice(1)) : (receiver ?? []);
    return isExempt === undefined ? joined(NEXT_STEP, guarded) : isExempt ? NEXT_STEP : guarded;
  }
  // A list of patterns, made into a function that tests a request's path.
  if (name === "createroutematcher" && first) return thing([], new Map([[PATTERNS, first]]));
  const patterns = optionOf("object", callee)?.fields.get(PATTERNS);
  if (patterns) {
    const matches = matchesAnyPath(run, patterns);
    return matches === undefined ? unknown(From.route) : constant(matches);
  }
  if (run.subject.aborts?.test(call.name)) {
    run.send(
      signalOf(call, true) ??
        optionOf("answer", run.stored.get(WRITTEN)) ?? { kind: "answer", status: 0, refuses: false },
      call.site,
    );
    return NONE;
  }
  if (run.subject.declared.has(call.name) || run.rules.demands?.test(text) || run.rules.demands?.test(written))
    return refuse(run, call);
  if (
    /^(?:next|dofilter|proceed)$/.test(name) &&
    (!receiver || optionOf("unknown", receiver)?.role === "request") &&
    run.subject.isGuard
  )
    return run.pass();
  if (name === "performed") return constant(run.path?.sent !== undefined);
  if (first && run.rules.metadata?.gets.test(written))
    return metadataOf(run, /annotation/.test(name) ? (second ?? first) : first);
  if (first && second && /^(?:abort|throw)(?:if|unless)$|^(?:assert|invariant)$/.test(name)) {
    const stop = (): Value => run.raise([signalOf({ ...call, items: [second] }, true) ?? answer(0)].flat(), call.site);
    return run.branch(asBoolean(first, !name.endsWith("if")), stop, () => NONE);
  }

  // A library's guard that is run by hand, as in `passport.authenticate("jwt")(req, res, next)`.
  const isRun =
    path.startsWith("super ") ||
    given.some((each) => optionOf("next", each) || optionOf("unknown", each)?.role === "request");
  const verdict = isRun ? verdictOfText(run, path) : undefined;
  const decider = verdict === "protected" && path.startsWith("super ") ? deciderOf(run, scope.self) : undefined;
  if (decider)
    return invoke(run, decider, { ...call, items: [NONE, ABSENT, unknown(), unknown(0, "context", "request")] })
      .length > 0
      ? constant(true)
      : [];
  if (verdict === "protected") return refuse(run, call);
  if (verdict === "public" && call.isByFramework) return ABSENT;

  const lookUpIn = receiver ?? (target?.role ? callee : undefined);
  const holder =
    target?.role === "input" || target?.role === "settings" || /header|cookie|session/.test(name) ? callee : lookUpIn;
  const isKeyed =
    first && !callback && (LOOKS_UP.test(name) || /^(?:get)?(?:session|cookie|header|requestheader)$/.test(name));
  const key = optionOf("unknown", first)?.role === "request" ? second : first;
  if (
    isKeyed &&
    key &&
    holder &&
    (call.name === "[]" ||
      holder.some(
        (atom) =>
          atom.kind === "absent" ||
          (atom.kind === "object" && !atom.type && !/^(?:has|contains|key)/.test(name)) ||
          (atom.kind === "unknown" && atom.role),
      ))
  ) {
    if (!(isAll("absent", holder) && originOf(key) & From.input)) return keyOf(run, scope, holder, key);
  }
  if (isKeyed && key && /header|cookie/.test(name)) return keyOf(run, scope, unknown(0, name, "request"), key);

  const answered = callback ? undefined : respond(run, callee, receiver, call, path);
  if (answered) return answered;
  const isStatic =
    !receiver || (isAll("unknown", receiver) && originOf(receiver) === 0) || optionOf("object", receiver)?.isClass;
  const simple = textual(run, scope, name, isStatic ? call.items : [receiver ?? [], ...call.items]);
  if (simple) return simple;
  const list = optionOf("object", first);
  if (name === "any" && list && !callback) return anyOf(list.items, !list.isOpen);
  if (/^(?:of|aslist|listof)$/.test(name) && isStatic && call.items.every((each) => isAll("constant", each)))
    return thing(call.items);
  if (
    SAME.test(name) &&
    !OR_FAIL.test(name) &&
    (isStatic ? first && !second && !callback : !first || name === "maperr")
  ) {
    const value = (isStatic ? first : receiver) ?? NONE;
    if (name === "ok")
      return joined(...value.map((atom) => (atom.kind === "answer" ? constant(null, atom.from) : [atom])));
    if (name !== "maperr" || !callback || !isAll("answer", value)) return value;
    return answer(
      invoke(run, [callback], { ...NO_ARGUMENTS, site: call.site, items: [value] })
        .map(answerIn)
        .find(Boolean)?.status ?? 0,
      originOf(value),
    );
  }
  const steps = optionOf("object", receiver)?.items ?? [];
  if (/^(?:sequence|compose|chain|every|combine)$/.test(name) ? callback : /^alice\.New$/.test(written))
    return thing(call.items);
  if (/^(?:append|extend|with|concat)$/.test(name) && steps.some((each) => optionOf("function", each)))
    return thing([...steps, ...call.items]);
  const wrapped =
    callback && takesRequest(callback) ? callback : given.flatMap((each) => optionOf("next", each) ?? [])[0];
  if (wrapped && (wrapped.kind === "function" || !isRun || given.length === 1) && !verdictOfText(run, text))
    return [wrapped];

  const isCallbackNothing =
    callback !== undefined && (given.some((each) => isAll("absent", each)) || verdictOfText(run, text) === "protected");
  const nothing = isCallbackNothing ? ABSENT : ofNothing(run, callee, receiver, call);
  if (!run.path) return [];
  const all = [receiver ?? [], callee, ...given.map((each) => contentsOf(each))];
  const takesRequestOnly =
    isBare(call) && all.flat().some((atom) => atom.kind === "unknown" && atom.role === "request");
  const from =
    (originOf(...all) & ~From.anonymous & (isBare(call) ? ~0 : ~From.request)) |
    (takesRequestOnly && !word.HARMLESS.test(name) && !/limit|throttle/.test(word.plain(path))
      ? (/route|path|match|url/i.test(path) ? From.route : From.request) |
        (word.CHECKS_CALLER.test(word.plain(path)) || /verif|valid|allow/.test(name) ? From.check : 0)
      : 0);
  const isFree = !(originOf(receiver ?? []) & From.input) && optionOf("unknown", receiver)?.role !== "settings";
  const caller =
    isFree &&
    givesCaller(call) &&
    !((/^[A-Z]/.test(call.name) || optionOf("object", first)) && verdictOfText(run, text))
      ? word.SESSION.test(name)
        ? NO_SESSION
        : ABSENT
      : undefined;
  const carried =
    isAll("constant", callee) || target?.role
      ? callee
      : word.INPUT.test(name) && takesRequestOnly
        ? unknown(From.input, name, "input")
        : undefined;
  const result = nothing ?? caller ?? carried ?? run.ofRequest(unknown(from, call.name, undefined, text));
  run.risked |= originOf(result);
  if (
    !run.path.isUnusual &&
    run.path.cause === 0 &&
    !run.expectsNoUser &&
    !caller &&
    word.QUERIES.test(name) &&
    given.some((each) => contentsOf(each).some((atom) => atom.kind === "absent" && !atom.isSession))
  )
    run.usesUser ??= call.site;
  if (caller && run.calls.length === 1) run.witness ??= call.use;
  const isDemand = word.DEMANDS.test(name) && call.isDiscarded && (isBare(call) || name.startsWith("authori"));
  if ((isDemand || verdict === "unknown") && !run.path.isUnusual) run.doubts.push({ name: call.name, ...call.site });
  if (callback && !(nothing && receiver && (OR_FAIL.test(name) || OR_ELSE.test(name))))
    return callBack(run, receiver, call, callback, result);
  return result;
}

/** `promise.catch(handler)`, which is a `try`. */
export function caughtBy(run: Run, scope: Scope, body: Flow, handler: Flow): Value {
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
