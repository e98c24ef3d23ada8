import { spell } from "../../../model/flow.ts";
import { argumentsOf, type Call } from "./calls.ts";
import type { LibraryCall } from "./library.ts";
import type { Run } from "./run.ts";
import {
  type Answer,
  type Atom,
  type Atoms,
  answer,
  asBoolean,
  constant,
  contentsOf,
  From,
  isAll,
  NONE,
  optionOf,
  statusIn,
  unknown,
  usual,
} from "./values.ts";
import * as word from "./words.ts";

/** Under this key is kept an answer that has been written, where that does not stop the request. */
const WRITTEN = "%written";

/** The status among a call's arguments. Only 401 and 403 count unless the call is known to answer. */
export function signalOf(call: Call, answers: boolean): (Atom & Answer) | undefined {
  const worded = (atom: Atom): Atoms => {
    const text =
      atom.kind === "constant" && typeof atom.value === "string" && /^[\w ]{3,24}\.?$/.test(atom.value)
        ? word.plain(atom.value)
        : "";
    const status = answers ? (text === "failure" ? 400 : word.statusNamed(text)) : undefined;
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
function redirectOf(run: Run, text: string, call: Call): (Atom & Answer) | undefined {
  if (!/redirect|to_route|seeother/i.test(text)) return undefined;
  const targets = argumentsOf(call)
    .slice(0, 4)
    .flatMap((each) => contentsOf(each, 2));
  const texts = targets.map((atom) => {
    const own = atom.kind === "constant" ? String(atom.value) : atom.kind === "unknown" ? atom.text : "";
    // A redirect to the request's own path, as from HTTP to HTTPS, is none to sign in.
    return atom.from & From.route && !run.subject.isGeneral ? own.replaceAll(run.subject.route.read("path"), " ") : own;
  });
  const written =
    call.use?.flow.kind === "call" ? call.use.flow.args.filter(({ kind }) => kind !== "pair").map(spell) : [];
  const isToSignIn =
    /guest$/.test(call.name) || [call.name, ...texts, ...written].some((each) => word.SIGN_IN.test(each));
  return optionOf("answer", answer(302, 0, "redirect", isToSignIn));
}

/** Makes the answer that a call makes. It is sent if the call is on the response, and thrown if its result is dropped. */
function respond(run: Run, { call, name, callee, receiver, path: text }: LibraryCall): Atoms | undefined {
  const own = optionOf("answer", callee) ?? (isAll("answer", receiver) ? optionOf("answer", receiver) : undefined);
  if (own && receiver && /^(?:is|has|get|to(?:string|s)$|error$|message|includes)/.test(name))
    return unknown(own.from & ~From.anonymous);
  if (own && receiver && /^(?:ok|okor\w*|maperr|unwrapor\w*)$/.test(name)) return undefined;
  if (/^(?:is|as$|has|equal)/.test(name) && !own) return undefined;
  const answers = word.ANSWERS.test(name) || own !== undefined;
  const redirect = own?.refuses ? undefined : redirectOf(run, own?.status === 302 ? "redirect" : text, call);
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
  const isOnResponse =
    [receiver ?? [], ...call.items.slice(0, 2)].some((each) => optionOf("unknown", each)?.role === "request") ||
    /^(?:res|response|reply|c|ctx|w)\./.test(text);
  // A guard that answers for want of a user has turned the caller away, even with 200.
  const isReply = receiver
    ? /^(?:res|response|reply)\.(?:json|send|end|render)$/.test(text)
    : name === "render" && call.fields.has("json");
  if (!made && isReply && run.subject.isGuard && run.path?.isGated)
    run.send({ kind: "answer", status: 200, refuses: false }, call.site);
  if (!made || !run.path) return undefined;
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
  else if (made.refuses && run.path.isGated) run.madeRefusal ??= call.site;
  return result;
}

/** What a call gives if it answers the request, stops it, or makes an answer. */
export function ofAnswer(run: Run, site: LibraryCall): Atoms | undefined {
  const { call, name, callback } = site;
  const [test, status] = call.items;
  if (run.subject.aborts?.test(call.name)) {
    const written = signalOf(call, true) ?? optionOf("answer", run.stored.get(WRITTEN));
    run.send(written ?? { kind: "answer", status: 0, refuses: false }, call.site);
    return NONE;
  }
  if (name === "close" && run.path?.isGated && run.subject.route.test(({ method }) => method === "WS")) {
    run.send({ kind: "answer", status: 403, refuses: true }, call.site);
    return NONE;
  }
  if (name === "performed") return constant(run.path?.sent !== undefined);
  if (test && status && /^(?:abort|throw)(?:if|unless)$|^(?:assert|invariant)$/.test(name)) {
    const stop = (): Atoms => run.raise([signalOf({ ...call, items: [status] }, true) ?? answer(0)].flat(), call.site);
    return run.branch(asBoolean(test, !name.endsWith("if")), stop, () => NONE);
  }
  if (callback) return undefined;
  // A status that a helper has returned may be one of several.
  const isRefusal = (atom: Atom): boolean => atom.kind === "constant" && (atom.value === 401 || atom.value === 403);
  const options = call.items.find((each) => each.length > 1 && each.some(isRefusal));
  if (!options || !word.ANSWERS.test(name)) return respond(run, site);
  return run.forkBy(options, (atom) => {
    const items = call.items.map((each) => (each === options ? [atom] : each));
    return respond(run, { ...site, call: { ...call, items } }) ?? unknown();
  });
}
