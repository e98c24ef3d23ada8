// What names and members stand for: the project's own code, a part of the request, or something from a library.
import { type Get, type Name, nameOf, spell } from "../../../model/flow.ts";
import { type Declared, isCode, isType } from "../../symbols/table.ts";
import { invoke, NO_ARGUMENTS } from "./calls.ts";
import { contains } from "./compare.ts";
import { evaluate, localOf } from "./evaluate.ts";
import { verdictOfText } from "./guards.ts";
import { callLibrary } from "./library.ts";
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

/** A member as code names it. One from a pattern has no line. */
export type Member = Pick<Get, "name"> & Partial<Get>;

const MAX_OVERRIDES = 3;

/** The value of one of the project's symbols. `self` is the object that it is taken from. */
export function valueOfSymbol(run: Run, symbol: Declared, self?: Atoms): Atoms | undefined {
  if (isType(symbol)) return thing([], new Map(), { type: symbol, isClass: true });
  const [flow, file] = [run.code.codeOf(symbol), symbol.file.path];
  const home = symbol.parent && isType(symbol.parent) ? symbol.parent : undefined;
  const scope: Variables = {
    file,
    names: new Map(),
    home,
    self: self ?? (home && thing([], new Map(), { type: home })),
  };
  if (flow?.kind === "function") return flow.body && [{ kind: "function", code: { file, flow }, scope, from: 0 }];
  const { name, kind } = symbol.definition;
  // The members of an enumeration are told apart by their names.
  const isUnstated = !flow || flow.kind === "other" || flow.kind === "block";
  if (isUnstated && (kind === "constant" || home?.definition.kind === "enum") && !isCode(symbol))
    return [{ kind: "constant", value: name, name, from: 0 }];
  if (!flow || isCode(symbol)) return undefined;
  // A variable's first value says little, if code may change it.
  if (flow.kind === "literal" && (flow.value === null || (kind !== "constant" && (!flow.value || flow.value === true))))
    return undefined;
  if (flow.kind === "other" || (flow.kind === "block" && flow.items.length === 0)) return undefined;
  if (!run.constants.has(symbol)) {
    run.constants.set(symbol, unknown(0, name));
    const isSetting = word.SETTINGS.test(word.plain(name));
    const value = run.aside(() => evaluate(run, scope, flow));
    const named = value.map((atom): Atom => {
      if (atom.kind === "unknown") return { ...atom, name, ...(isSetting && { role: "settings" }) };
      return atom.kind === "constant" ? { ...atom, name } : atom;
    });
    run.constants.set(symbol, isAll("absent", value) ? unknown(0, name, undefined, spell(flow)) : named);
  }
  return run.constants.get(symbol);
}

function valueOfSymbols(
  run: Run,
  scope: Variables,
  symbols: readonly Declared[],
  use: Member,
  self: Atoms | undefined,
  isCallee: boolean,
): Atoms | undefined {
  const types = symbols.map(
    (each) => (each.definition.kind === "constructor" && use.name !== each.definition.name && each.parent) || each,
  );
  const distinct = [...new Set(types)].slice(0, MAX_OVERRIDES);
  const values = (distinct.some(isType) ? distinct.filter(isType) : distinct).flatMap(
    (each) => valueOfSymbol(run, each, self) ?? [],
  );
  if (values.length === 0) return undefined;
  const status = word.statusNamed(word.plain(use.name));
  if (status && !isCallee && !values.some(({ kind }) => kind === "function" || kind === "answer"))
    return answer(status, 0, use.name);
  const isGetter = run.rules.callsBare || symbols.some(({ definition }) => definition.accessor);
  if (isCallee || !isGetter || !isAll("function", values)) return values;
  const head = use.kind ? (use as Get) : undefined;
  return invoke(run, values, {
    ...NO_ARGUMENTS,
    name: use.name,
    site: { file: scope.file, line: use.line ?? 0 },
    use: head && { file: scope.file, flow: head },
  });
}

/** Whether a guard's parameter counts as a credential: the request need not have any but those of its URL. */
function isLeftOut({ subject }: Run, key: string): boolean {
  return subject.isGuard && subject.assumesCredentials === true && !word.plain(subject.route.read("url")).includes(key);
}

/** Whether a session may have a key before anyone signs in. */
function isOfNoOne({ subject }: Run, key: string): boolean {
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
      if (role === "request" && word.PATH.test(text)) return constant(run.subject.route.read("path"), From.route);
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
      if (name !== undefined) return memberOf(run, scope, [atom], { name }, true);
      const field = atom.kind === "object" ? atom.fields.get(names[0] ?? "") : undefined;
      return field ?? unknown(originOf([atom], key), names[0]);
    }),
  );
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
    return pathOf(run, key, holder);
  // Flask's name for a view starts with that of its blueprint.
  if (key === "endpoint" && run.rules.injects) {
    const value = run.subject.route.read("action");
    return [{ kind: "constant", value, fits: (other) => other.endsWith(`.${value}`), from: From.route }];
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
    .filter(({ file, parent }) => !parent && /settings/.test(file.path));
  return only && !other && run.code.codeOf(only)?.kind === "list" ? valueOfSymbol(run, only) : undefined;
}

/** A name or a member that is not the project's. */
function ofLibrary(run: Run, holder: (Atom & Unknown) | undefined, name: string, isCallee: boolean): Atoms {
  const key = word.plain(name);
  const text = holder?.text ? `${holder.text}.${name}` : name;
  const { ofController = {} } = run.rules;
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
    return constant(run.subject.route.read("action"), From.route);
  const isRequest = holder
    ? /^(?:get|current)?(?:req|request|httpcontext|context|ctx|requestcontext)$/.test(key) &&
      !(isCallee && name === "context")
    : word.REQUEST.test(key) || /^(?:headers|cookies?)$/.test(key);
  return unknown(isRequest ? 0 : (holder?.from ?? 0), name, isRequest ? "request" : undefined, text);
}

/** In a language where naming a method calls it, a library's name is called too. */
function used(
  run: Run,
  scope: Variables,
  value: Atoms,
  use: Member,
  receiver: Atoms | undefined,
  isCallee: boolean,
): Atoms {
  const callee = optionOf("unknown", value);
  if (isCallee || !run.rules.callsBare || !callee || callee.role || !use.kind) return value;
  const call = {
    ...NO_ARGUMENTS,
    name: use.name,
    site: { file: scope.file, line: use.line ?? 0 },
    use: { file: scope.file, flow: use as Get },
  };
  return callLibrary(run, scope, value, receiver, { ...call, isDiscarded: true });
}

/** A member of something that is not there. */
function ofAbsent(run: Run, atom: Atom & { kind: "absent" }, { name, optional }: Member): Atoms {
  const key = word.plain(name);
  if (optional) run.expectsNoUser = true;
  if (word.NEGATIVE.test(key)) return key.startsWith("error") ? answer(0, atom.from) : constant(true, atom.from);
  return atom.isSession && isOfNoOne(run, key) ? unknown(0, name) : [{ kind: "absent", from: atom.from }];
}

function ofAtom(run: Run, scope: Variables, atom: Atom, use: Member, isCallee: boolean): Atoms {
  const { name } = use;
  if (atom.kind === "absent") return ofAbsent(run, atom, use);
  if (atom.kind === "next" || (atom.kind === "function" && /^(?:ServeHTTP|call|apply|bind)$/.test(name))) return [atom];
  if (atom.kind === "constant" && atom.value === null)
    return atom.from & From.anonymous ? ofAbsent(run, { kind: "absent", from: atom.from }, use) : [atom];
  if (atom.kind === "constant" && /^(?:url|uri)$/.test(atom.name ?? "") && /^(?:path|pathname)$/i.test(name))
    return constant(atom.value);
  if (atom.kind === "answer" && !isCallee)
    return /^(?:(?:http_?)?status(?:_?code)?|(?:http)?code|value)$/i.test(name)
      ? [atom]
      : unknown(atom.from & ~From.anonymous, name);
  if (atom.kind === "object") {
    const field = atom.fields.get(name);
    if (field) return tainted(field, atom.from & (isAll("constant", field) ? ~0 : From.unusual));
    const members = atom.type ? run.membersOf(atom.type, name) : [];
    const own = valueOfSymbols(run, scope, members, use, [{ ...atom, isClass: false }], isCallee);
    if (own) return own;
    // A declared field with such a name holds a service, and not the caller.
    if (members.length > 0 && /^(?:auth|authentication|authorization|jwt|identity|login)$/.test(word.plain(name)))
      return unknown(0, "service");
    if (!atom.type && !isCallee && !run.rules.callsBare)
      return name === "length"
        ? atom.items.length > 0 && !atom.isOpen
          ? constant(atom.items.length, atom.from)
          : unknown(atom.from)
        : atom.isOpen
          ? memberOf(run, scope, atom.fields.get("...") ?? unknown(), { name })
          : tainted(NONE, atom.from);
  }
  const isOfRequest =
    atom.kind === "unknown" &&
    atom.role === "request" &&
    (word.CALLER.test(word.plain(name)) || word.CARRIER.test(word.plain(name)) || name === "get");
  const symbols = use.kind && !isOfRequest ? run.code.symbolsAt(scope.file, use as Get) : [];
  const code = symbols.filter(
    (each) => each.definition.kind !== "field" || each.definition.accessor || each.definition.static || isCallee,
  );
  const self = atom.kind === "unknown" && (atom.role || atom.from) ? [atom] : undefined;
  const own = valueOfSymbols(run, scope, code, use, self, isCallee);
  if (own) return own;
  const typeName = atom.kind === "object" && atom.isClass ? atom.type?.definition.name : undefined;
  // What a controller or a guard has from its framework, any other object has from its own code.
  const type = atom.kind === "object" ? atom.type : undefined;
  const isServing =
    type &&
    (type === run.subject.route.facts.owner ||
      run.code.classesOf(type).some(({ flow }) => word.SERVES.test(flow.bases.map(nameOf).join(" "))));
  const [holder] =
    atom.kind === "unknown" ? [atom] : unknown(atom.from, typeName ?? (isServing ? "this" : type?.definition.name));
  return used(run, scope, ofLibrary(run, holder as Atom & Unknown, name, isCallee), use, [atom], isCallee);
}

/** A member of a value. With `isCallee`, a method is not called for being named. */
export function memberOf(run: Run, scope: Variables, holder: Atoms, use: Member, isCallee = false): Atoms {
  // A module may be named like the caller, as `auth` and `session` are.
  const isQualified = use.of?.kind === "name" && isAll("absent", holder) && !localOf(scope, use.of.name);
  const exported = isQualified ? run.code.symbolsAt(scope.file, use as Get) : [];
  const own = valueOfSymbols(
    run,
    scope,
    exported.filter(({ parent, definition }) => !parent || definition.static),
    use,
    undefined,
    isCallee,
  );
  if (own) return own;
  const values = holder.map((atom) => tainted(ofAtom(run, scope, atom, use, isCallee), atom.from & From.unusual));
  return joined(...values);
}

/** A variable of a function around the code that runs, such as the one that sets the routes up. */
function valueOfCaptured(run: Run, { file, self, home }: Variables, use: Name): Atoms | undefined {
  const flow = run.code.capturedBy(file, use);
  if (!flow || run.calls.includes(flow)) return undefined;
  run.calls.push(flow);
  const value = run.setUp(() => evaluate(run, { file, self, home, names: new Map() }, flow));
  run.calls.pop();
  const made = optionOf("unknown", value);
  if (made && value.length === 1 && (made.verdict ?? verdictOfText(run, made.text))) return value;
  return value.some(({ kind }) => kind === "absent") || isAll("unknown", value) ? undefined : value;
}

/** A name. */
export function valueOfName(run: Run, scope: Variables, use: Name, isCallee = false): Atoms {
  const local = localOf(scope, use.name);
  if (local) return local;
  if (use.name === "this") return scope.self ?? unknown(0, "this");
  if (use.name === "super") return unknown(0, "super");
  const member = use as unknown as Get;
  const type = run.code.uses.resolver.file(scope.file)?.head.implicitThis ? optionOf("object", scope.self) : undefined;
  const field = type?.fields.get(use.name);
  if (field) return field;
  const inherited = type?.type
    ? run.membersOf(type.type, use.name).filter((each) => each.definition.kind !== "constructor")
    : [];
  const symbols = inherited.length > 0 ? inherited : run.code.symbolsAt(scope.file, use);
  const own =
    symbols.length > 0
      ? valueOfSymbols(run, scope, symbols, member, inherited.length > 0 ? scope.self : undefined, isCallee)
      : valueOfCaptured(run, scope, use);
  // A wrapper of a library's, such as `const auth = NextAuth(…)`, may still be known by its name.
  if (own && !(isAll("unknown", own) && word.CALLER.test(word.plain(use.name)) && !isCallee)) return own;
  return own ?? used(run, scope, ofLibrary(run, undefined, use.name, isCallee), member, undefined, isCallee);
}
