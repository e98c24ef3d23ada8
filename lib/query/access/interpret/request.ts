// What the names that are not the project's stand for: a part of the request, the caller, a setting or a library.

import { type Placed, SETTINGS_MODULE } from "../../../model/access.ts";
import { nameOf, spell } from "../../../model/flow.ts";
import { contains } from "./compare.ts";
import { evaluate } from "./evaluate.ts";
import { verdictOfText } from "./guards.ts";
import { memberOf, valueOfSymbol } from "./names.ts";
import type { Run } from "./run.ts";
import {
  ABSENT,
  type Atom,
  type Atoms,
  answer,
  constant,
  type Fits,
  From,
  isAll,
  joined,
  NO_SESSION,
  NONE,
  optionOf,
  originOf,
  tainted,
  textIn,
  thing,
  type Unknown,
  unknown,
  type Variables,
} from "./values.ts";
import * as word from "./words.ts";

/** Whether a guard's parameter counts as a credential: the request need not have any but those of its URL. */
function isLeftOut({ subject }: Run, key: string): boolean {
  return (
    subject.isGuard &&
    subject.assumesCredentials === true &&
    !subject.route.test(({ url }) => word.plain(url).includes(key))
  );
}

/** Whether a session may have a key before anyone signs in. */
export function isOfNoOne({ subject }: Run, key: string): boolean {
  if (word.HARMLESS.test(key)) return true;
  return !subject.isGuard && !word.CREDENTIAL.test(key) && !/^(?:id|data|value|email|present|issome|unwrap)$/.test(key);
}

/** What is under a key of a header, a cookie, a session or the caller's input. */
export function keyOf(run: Run, scope: Variables, holder: Atoms, key: Atoms): Atoms {
  const names = key.flatMap((atom) =>
    atom.kind === "constant"
      ? [String(atom.value).replace(/^__(?:Host|Secure)-/, ""), atom.name ?? ""]
      : atom.kind === "unknown"
        ? atom.name
        : atom.kind === "object"
          ? (atom.type?.definition.name ?? "")
          : [],
  );
  const text = word.plain(names.join(" "));
  const isCredential = names.some((each) => word.CREDENTIAL.test(word.plain(each))) && !word.HARMLESS.test(text);
  return joined(
    ...holder.map((atom): Atoms => {
      const role = atom.kind === "unknown" ? atom.role : undefined;
      if (role === "input" && isLeftOut(run, text)) return ABSENT;
      if (role === "input")
        return (run.subject.isGuard ? word.CREDENTIAL_IN_URL : /apikey/).test(text) && !word.HARMLESS.test(text)
          ? ABSENT
          : unknown(From.input, "", "input");
      if (role === "request" && word.PATH.test(text))
        return run.ofRoute(() => constant(run.subject.route.read("path"), From.route));
      run.readsHeader ||= role === "request" && isCredential && /header/i.test(nameIn(atom));
      if (role === "request" && isCredential)
        return /^session/.test(text) && !/cookie|header/i.test(nameIn(atom)) ? NO_SESSION : ABSENT;
      if (role === "request" && word.HARMLESS.test(text)) return unknown(From.input);
      if (role === "request")
        return /header|cookie|META/i.test(nameIn(atom)) ? run.ofRequest(unknown(From.request)) : unknown();
      if (atom.kind === "absent") return atom.isSession && isOfNoOne(run, text) ? unknown() : ABSENT;
      const index = optionOf("constant", key)?.value;
      if (atom.kind === "object" && typeof index === "number") return atom.items[index] ?? unknown(atom.from);
      const name = textIn(key);
      // A table of paths has no entry for any other.
      if (atom.kind === "object" && !atom.type && atom.fields.size > 0 && originOf(key) === From.route && name)
        return atom.fields.get(name) ?? contains(run, scope, [atom], key);
      if (
        atom.kind === "object" &&
        name !== undefined &&
        !atom.type &&
        !atom.isOpen &&
        [...atom.fields.values()].some((each) => isAll("function", each))
      )
        return atom.fields.get(name) ?? NONE;
      if (atom.kind === "unknown" && !role && originOf(key) === From.route) return unknown(atom.from | From.route);
      if (name !== undefined) return memberOf(run, scope, [atom], { name }, true);
      const field = atom.kind === "object" ? atom.fields.get(names[0] ?? "") : undefined;
      return field ?? anyFunctionOf(run, atom, key) ?? unknown(originOf([atom], key), names[0]);
    }),
  );
}

/** What a table of functions gives for a key that is not known: any of them. */
function anyFunctionOf(run: Run, table: Atom, key: Atoms): Atoms | undefined {
  const entries = table.kind === "object" && !table.type ? [...table.fields.values()].flat() : [];
  if (!isAll("function", entries)) return undefined;
  const any = joined(tainted(entries, originOf(key) & ~From.anonymous));
  // There may be too many to follow.
  for (const each of isAll("function", any) ? [] : entries)
    if (each.kind === "function" && word.mentionsRefusal(each.code.flow))
      run.doubts.push({ name: "a table of functions", file: each.code.file, line: each.code.flow.line });
  return any;
}

function nameIn(atom: Atom): string {
  return atom.kind === "unknown" ? atom.text : "";
}

function pathOf(run: Run, name: string, holder: Unknown): Atoms {
  const value = run.subject.route.read("path");
  const isRelative = run.rules.relativePaths && /^(?:path|url)$/.test(name) && /^req(?:uest)?$/.test(holder.name);
  const fits: Fits = (other, isPrefix) =>
    /^\/./.test(other) && (isPrefix ? value.includes(other) : value.endsWith(other));
  // Some routers give the route's pattern as the path.
  const isPattern: Fits = (other) => other === run.subject.route.read("url");
  return [{ kind: "constant", value, name, from: From.route, fits: isRelative ? fits : isPattern }];
}

/** A member of the request, or of a part that carries more of it. */
function ofRequest(run: Run, holder: Unknown, name: string, text: string, isCallee: boolean): Atoms {
  const key = word.plain(name);
  if (word.SESSION.test(key)) return NO_SESSION;
  if (word.NEGATIVE.test(key) && /guest|anon|unauth/.test(key)) return constant(true, From.anonymous);
  if (word.CALLER.test(key) || (run.subject.isGuard && /^(?:token|account|admin|member|role|isadmin)$/.test(key)))
    return ABSENT;
  if (
    word.PATH.test(key) ||
    (/^(?:url|uri)$/.test(key) && /^req(?:uest)?$/.test(holder.name) && !run.rules.returnsLast)
  )
    return run.ofRoute(() => pathOf(run, key, holder));
  // Flask's name for a view starts with that of its blueprint.
  if (key === "endpoint" && run.rules.injects) {
    return run.ofRoute(() => {
      const value = run.subject.route.read("action");
      return [{ kind: "constant", value, fits: (other) => other.endsWith(`.${value}`), from: From.route }];
    });
  }
  if (/^route(?:options|config|schema)$/.test(key)) {
    const { file = "", flow: call } = run.subject.route.read("declaration") ?? {};
    const flow = call?.args.find(({ kind }) => kind === "list");
    const scope: Variables = { file, names: new Map() };
    const given = flow ? run.aside(() => evaluate(run, scope, flow)) : thing();
    const all = new Map([
      ["config", thing()],
      ["url", pathOf(run, "", holder)],
      ...(optionOf("object", given)?.fields ?? []),
    ]);
    return key === "routeoptions" ? thing([], all) : (all.get(key.slice("route".length)) ?? NONE);
  }
  if (word.METHOD.test(key)) return constant(run.subject.route.read("method"));
  if (name === "GET" || (key === "request" && holder.name === key) || word.INPUT.test(key))
    return unknown(From.input, name, "input", text);
  if (word.CARRIER.test(key) || word.REQUEST.test(key)) return unknown(0, name, "request", text);
  if (
    /^(?:get)?(?:headers?|cookies?|signedcookies|locals|state|var)$/.test(word.plain(holder.name)) &&
    word.CREDENTIAL.test(key) &&
    !word.HARMLESS.test(key)
  )
    return ABSENT;
  const from = word.OF_ROUTE.test(key) ? From.route : word.HARMLESS.test(key) ? 0 : From.request;
  const value = unknown(from, name, undefined, text);
  return isCallee ? value : run.ofRequest(value);
}

/** A list that a module of settings declares, such as the paths that need no login. */
function listInSettings(run: Run, name: string): Atoms | undefined {
  const [only, other] = run.code.uses.resolver
    .named(name)
    .filter(({ file, parent }) => !parent && SETTINGS_MODULE.test(file.path));
  return only && !other && run.code.codeOf(only)?.kind === "list" ? valueOfSymbol(run, only) : undefined;
}

/** Whether one of the project's decorators has set an attribute on the handler; undefined if other code may set it. */
function isMarked({ code, subject }: Run, name: string): boolean | undefined {
  const usesOf = (each: string): Placed[] =>
    code.filesUsing(each).flatMap((file) =>
      code
        .fileAt(file)
        .mentions(each)
        .map((flow) => ({ file, flow })),
    );
  const sets = usesOf(name).filter(({ file, flow }) => code.fileAt(file).assignmentOf(flow));
  const markers = sets.map((set) => {
    const owner = code.around(set).findLast(({ kind }) => kind === "function");
    const isTrue = spell(code.fileAt(set.file).assignmentOf(set.flow)?.value ?? set.flow) === "true";
    return (isTrue && owner?.kind === "function" && owner.name) || "";
  });
  if (markers.length === 0 || markers.includes("")) return undefined;
  if (subject.route.read("decorators").some(({ flow }) => markers.includes(nameOf(flow)))) return true;
  const decorates = (use: Placed): boolean => {
    const [holder] = code.around(use);
    return (holder?.kind === "function" || holder?.kind === "class") && holder.decorators.includes(use.flow);
  };
  return markers.flatMap(usesOf).every(decorates) ? false : undefined;
}

/** `getattr(holder, "name", default)`. A setting that no module declares has its default. */
export function attributeOf(run: Run, scope: Variables, [holder, key, fallback]: readonly Atoms[]): Atoms | undefined {
  const name = textIn(key);
  if (!holder || name === undefined) return undefined;
  if (run.subject.isGuard && (isAll("next", holder) || (isAll("unknown", holder) && originOf(holder) & From.route))) {
    const mark = isMarked(run, name);
    if (mark !== undefined || isAll("next", holder))
      return mark === undefined ? unknown(From.route) : mark ? constant(true) : (fallback ?? NONE);
  }
  const isUnset = optionOf("unknown", holder)?.text === "settings" && run.code.uses.resolver.named(name).length === 0;
  const list = isUnset ? optionOf("object", fallback) : undefined;
  if (list) return [{ ...list, isFinal: true }];
  return (isUnset ? fallback : undefined) ?? memberOf(run, scope, holder, { name });
}

/** A name or a member that is not the project's. */
export function ofLibrary(run: Run, holder: (Atom & Unknown) | undefined, name: string, isCallee: boolean): Atoms {
  const key = word.plain(name);
  const text = holder?.text ? `${holder.text}.${name}` : name;
  const { ofController = {} } = run.rules;
  if (Object.hasOwn(ofController, name) && run.subject.isGeneral) return unknown(From.route);
  const owner = Object.hasOwn(ofController, name) && run.subject.route.read("owner");
  if (owner) {
    const bases = run.code.classesOf(owner).flatMap((each) => run.code.libraryBases(each));
    return constant(ofController[name]?.(owner.qualified, bases) ?? null, From.route);
  }
  const status = word.statusNamed(key);
  if (status) return answer(status, 0, name);
  if (holder?.role === "settings") return listInSettings(run, name) ?? unknown(0, name, "settings", text);
  if (holder?.role === "input" && run.subject.isGuard && word.CREDENTIAL_IN_URL.test(key)) return ABSENT;
  if (holder && holder.from & From.input) return unknown(holder.from, name, holder.role, text);
  const stored = holder && run.stored.get(name);
  if (stored) return stored;
  if (holder?.role === "request") return ofRequest(run, holder, name, text, isCallee);
  if (word.SETTINGS.test(key)) return unknown(0, name, "settings", text);
  const isOthers =
    holder &&
    word.AMBIGUOUS.test(key) &&
    !(holder.from & From.request) &&
    !word.HOLDS_CALLER.test(word.plain(holder.name));
  // Libraries and their guards are named like the caller too, as `jwt` and `IsAuthenticated` are.
  if ((!holder && /^(?:passport|jwt|oidc)$/.test(key)) || (/^[A-Z]/.test(name) && verdictOfText(run, name)))
    return unknown(0, name, undefined, text);
  if (word.SESSION.test(key) && !isOthers) return NO_SESSION;
  if ((word.CALLER.test(key) && !isOthers) || word.CALLER.test(word.plain(`${name} ${holder?.name}`))) return ABSENT;
  if (/^(?:params|get|post)$/.test(key) && (!holder || holder.name === "this") && /params|\$_/.test(name))
    return unknown(From.input, name, "input");
  if (name === "SAFE_METHODS") return thing(word.SAFE_METHODS.map((each) => constant(each)));
  if (key === "actionname" || (key === "action" && /^(?:this|view)$/.test(holder?.name ?? "")))
    return run.ofRoute(() => constant(run.subject.route.read("action"), From.route));
  const isRequest = holder
    ? /^(?:get|current)?(?:req|request|httpcontext|context|ctx|requestcontext)$/.test(key) &&
      !(isCallee && name === "context")
    : word.REQUEST.test(key) || /^(?:headers|cookies?)$/.test(key);
  return unknown(isRequest ? 0 : (holder?.from ?? 0), name, isRequest ? "request" : undefined, text);
}
