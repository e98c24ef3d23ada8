// What names and members stand for: the project's own code, a part of the request, or something from a library.
import { type Get, type Name, nameOf, spell } from "../../../model/flow.ts";
import { type Declared, isCode, isType } from "../../symbols/table.ts";
import { invoke, NO_ARGUMENTS } from "./calls.ts";
import { evaluate } from "./evaluate.ts";
import { verdictOfText } from "./guards.ts";
import { callLibrary } from "./library.ts";
import { isOfNoOne, ofLibrary } from "./request.ts";
import type { Run } from "./run.ts";
import {
  type Atom,
  type Atoms,
  answer,
  constant,
  From,
  isAll,
  joined,
  NONE,
  optionOf,
  tainted,
  thing,
  type Unknown,
  unknown,
  type Variables,
} from "./values.ts";
import { localOf } from "./variables.ts";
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
    const value = run.setUp(flow, true, (own) => evaluate(own, scope, flow));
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
    // A context may hold any user, such as the owner of the page, and the project's code says which.
    if (
      members.length > 0 &&
      word.AMBIGUOUS.test(word.plain(name)) &&
      word.MAY_HOLD_CALLER.test(word.plain(atom.type?.definition.name ?? ""))
    )
      return unknown(From.check, "held");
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
function valueOfCaptured(run: Run, scope: Variables, use: Name): Atoms | undefined {
  const { file = "", flow } = run.code.capturedBy(scope.file, use) ?? {};
  if (!flow) return undefined;
  const { self, home } = file === scope.file ? scope : {};
  const isShared = run.code.fileAt(scope.file).mayChange(use.name);
  const value = run.setUp(flow, isShared, (own) => evaluate(own, { file, self, home, names: new Map() }, flow));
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
