// The values of a request that carries no credentials, and what each one depends on.
import type { Access, Placed } from "../../../model/access.ts";
import type { FlowFunction } from "../../../model/flow.ts";
import type { Declared } from "../../symbols/table.ts";
import { plain, usualSetting } from "./words.ts";

/** What a value or a branch depends on. The flags add up. */
export const From = {
  /** The lack of credentials. */
  anonymous: 1,
  /** Data that the caller chooses. */
  input: 2,
  /** The request, in a way that was not followed. */
  request: 4,
  /** Which route this is, in a way that was not followed. */
  route: 8,
  /** A setting that is not at its usual value, or an exception that may never come. */
  unusual: 16,
  /** A check of the request by a library. */
  check: 32,
} as const;

/** The variables of a function at work. */
export interface Variables {
  file: string;
  names: Map<string, Atoms>;
  outer?: Variables | undefined;
  self?: Atoms | undefined;
  /** The class that declares the function. */
  home?: Declared | undefined;
}

/** A function, with what it closes over. */
export interface Closure {
  kind: "function";
  code: Placed<FlowFunction>;
  scope: Variables;
  isUndecorated?: true;
}

/** A list, a dictionary, a class or an instance. */
export interface Thing {
  kind: "object";
  items: Atoms[];
  fields: Map<string, Atoms>;
  type?: Declared;
  isClass?: boolean;
  /** It joins guards, as `A | B` does, of which one (`|`) or all (`&`) must let a request through. */
  operator?: string;
  /** It is true even if it is empty. */
  isTruthy?: boolean;
  /** It is a list that nothing adds to, even though it is empty. */
  isFinal?: boolean;
  /** It may hold more than is known. */
  isOpen?: boolean;
}

/** An error, or a response that is no success. A `status` of 0 is not known. */
export interface Answer {
  kind: "answer";
  status: number;
  /** It is 401, 403 or a redirect to sign in. */
  refuses: boolean;
  name?: string;
}

/** What is not followed. `text` is how it was reached, as in `passport.authenticate("jwt")`. */
export interface Unknown {
  kind: "unknown";
  name: string;
  text: string;
  /** What it does to an anonymous caller as a guard, if its arguments have shown that. */
  verdict?: Access;
  role?: "request" | "input" | "settings" | undefined;
  isTruthy?: boolean;
}

/** For a text of which only a part is known: whether it equals another, or with `isPrefix` starts with it. */
export type Fits = (other: string, isPrefix?: boolean) => boolean;

/** One thing that a value may be. `absent` is a user or a credential that is not there; `next` runs the handler. */
export type Atom = { from: number } & (
  | {
      kind: "constant";
      value: string | number | boolean | null;
      isPattern?: true | undefined;
      name?: string;
      fits?: Fits;
    }
  | { kind: "absent"; isSession?: boolean }
  | { kind: "next" }
  | Closure
  | Thing
  | Answer
  | Unknown
);

/** All that a value may be. It is empty where no code runs. */
export type Atoms = readonly Atom[];

const MAX_OPTIONS = 8;

/** A constant. */
export function constant(value: string | number | boolean | null, from = 0): Atoms {
  return [{ kind: "constant", value, from }];
}

/** A value that is not followed. */
export function unknown(from = 0, name = "", role?: Unknown["role"], text = name): Atoms {
  return [{ kind: "unknown", name, text, role, from }];
}

/** An error or a response with a status. */
export function answer(status: number, from = 0, name = "", refuses = status === 401 || status === 403): Atoms {
  return [{ kind: "answer", status, refuses, name, from }];
}

/** A list or a dictionary. */
export function thing(items: Atoms[] = [], fields = new Map<string, Atoms>(), more: Partial<Thing> = {}): Atoms {
  return [{ kind: "object", items, fields, from: 0, ...more }];
}

export const NONE = constant(null);
export const ABSENT: Atoms = [{ kind: "absent", from: From.anonymous }];
export const NO_SESSION: Atoms = [{ kind: "absent", isSession: true, from: From.anonymous }];
export const NEXT_STEP: Atoms = [{ kind: "next", from: 0 }];

/** The atom of a kind that a value has. */
export function optionOf<Kind extends Atom["kind"]>(
  kind: Kind,
  value: Atoms | undefined,
): (Atom & { kind: Kind }) | undefined {
  return value?.find((atom): atom is Atom & { kind: Kind } => atom.kind === kind);
}

/** The value as it usually is. */
export function usual(value: Atoms): Atoms {
  if (value.length === 1) return value;
  const options = value.filter(({ from }) => !(from & From.unusual));
  return options.length > 0 ? options : value;
}

/** Whether a value is usually of a kind. */
export function isAll(kind: Atom["kind"], value: Atoms | undefined): boolean {
  return value !== undefined && value.length > 0 && usual(value).every((atom) => atom.kind === kind);
}

/** Whether an atom is absent, or is the null that code gives for want of credentials. */
export function isNothing(atom: Atom): boolean {
  return (
    atom.kind === "absent" ||
    (atom.kind === "constant" && (atom.value === null || atom.value === "") && (atom.from & From.anonymous) !== 0)
  );
}

/** The string that a value surely is. */
export function textIn(value: Atoms | undefined): string | undefined {
  const [only, other] = value ?? [];
  return only?.kind === "constant" && !other && typeof only.value === "string" ? only.value : undefined;
}

/** The value, and what it holds down to some depth. */
export function contentsOf(value: Atoms, depth = 3, found: Atom[] = []): Atom[] {
  for (const atom of value) {
    found.push(atom);
    if (atom.kind !== "object" || depth === 0) continue;
    for (const each of [...atom.items, ...atom.fields.values()].slice(0, 40)) contentsOf(each, depth - 1, found);
  }
  return found;
}

/** What some values depend on. */
export function originOf(...values: readonly (readonly Atom[])[]): number {
  let all = 0;
  for (const value of values) for (const { from } of value) all |= from;
  return all & ~From.unusual;
}

/** The value, depending on more. */
export function tainted(value: Atoms, from: number): Atoms {
  return from === 0
    ? value
    : value.map((atom) => ((atom.from & from) === from ? atom : { ...atom, from: atom.from | from }));
}

function isSame(a: Atom, b: Atom): boolean {
  if (a.kind !== b.kind || a.from !== b.from) return false;
  if (a.kind === "constant") return a.value === (b as typeof a).value;
  if (a.kind === "unknown") return a.role === (b as typeof a).role && a.isTruthy === (b as typeof a).isTruthy;
  if (a.kind === "answer") return a.status === (b as typeof a).status && a.refuses === (b as typeof a).refuses;
  return a.kind === "absent" || a === b;
}

/** The value that may be any of these. */
export function joined(...values: readonly Atoms[]): Atoms {
  const options: Atom[] = [];
  for (const value of values)
    for (const atom of value) if (!options.some((other) => isSame(atom, other))) options.push(atom);
  if (options.length <= MAX_OPTIONS) return options;
  const kept = options.filter(({ kind }) => kind === "answer" || kind === "absent").slice(0, MAX_OPTIONS - 1);
  return [...kept, ...unknown(originOf(options))];
}

/** Whether an atom counts as true, if that is known. */
export function truthOfAtom(atom: Atom): boolean | undefined {
  if (atom.kind === "constant") return Boolean(atom.value);
  if (atom.kind === "unknown") return atom.isTruthy || atom.role === "request" ? true : undefined;
  if (atom.kind === "object" && !atom.type && !atom.isTruthy && atom.items.length + atom.fields.size === 0)
    return undefined;
  return atom.kind !== "absent";
}

/** Whether a value is true: surely, and with every setting at its usual value. */
export function truthOf(value: Atoms): { sure: boolean | undefined; usually: boolean | undefined } {
  const agreed = (truths: (boolean | undefined)[]): boolean | undefined =>
    truths.every((each) => each === truths[0]) ? truths[0] : undefined;
  const leaning = (atom: Atom): boolean | undefined =>
    truthOfAtom(atom) ??
    (atom.kind === "unknown" && originOf([atom]) === 0 ? usualSetting(plain(atom.name)) : undefined);
  return { sure: agreed(value.map(truthOfAtom)), usually: agreed(usual(value).map(leaning)) };
}

/** A boolean that has the truth of a value, or its opposite. */
export function asBoolean(value: Atoms, negated = false): Atoms {
  const { sure, usually } = truthOf(value);
  const from = originOf(value);
  if (usually === undefined) return unknown(from);
  const expected = constant(usually !== negated, sure === undefined ? originOf(usual(value)) : from);
  return sure === undefined ? [...expected, ...constant(usually === negated, from | From.unusual)] : expected;
}

/** What is left of a value once it has been found true, or false. */
export function narrowed(value: Atoms, truth: boolean): Atoms {
  return value.flatMap((atom): Atoms => {
    const known = truthOfAtom(atom);
    if (known !== undefined || atom.kind !== "unknown") return known === !truth ? [] : [atom];
    return truth ? [{ ...atom, isTruthy: true }] : constant(null, atom.from);
  });
}

/** The response that a value is or holds, as in `(body, 401)` and `{ status: 403 }`. */
export function answerIn(atom: Atom): (Atom & Answer) | undefined {
  if (atom.kind !== "object") return atom.kind === "answer" ? atom : undefined;
  const keyed = [...atom.fields].flatMap(([key, value]) => (/status|code|error|redirect/i.test(key) ? [value] : []));
  const parts = [...atom.items, ...keyed].flatMap((value) => (value.length === 1 ? value : []));
  const answers = parts.flatMap((part) => (part.kind === "object" ? [] : (optionOf("answer", statusIn(part)) ?? [])));
  return answers.find(({ refuses }) => refuses) ?? answers[0];
}

/** The answer that a status stands for, as a number or an answer already. */
export function statusIn(atom: Atom): Atoms {
  if (atom.kind === "answer") return [atom];
  const isStatus = atom.kind === "constant" && typeof atom.value === "number" && atom.value >= 400 && atom.value < 600;
  return isStatus ? answer(Number(atom.value), atom.from) : [];
}
