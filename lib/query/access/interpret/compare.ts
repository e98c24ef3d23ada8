// Comparisons, and the tests of text and lists by which a guard leaves some paths out.

import { matchesPattern } from "../../../analysis/frameworks/guards.ts";
import { keyOf } from "./request.ts";
import type { Run } from "./run.ts";
import {
  type Atom,
  type Atoms,
  constant,
  From,
  isAll,
  joined,
  optionOf,
  originOf,
  textIn,
  unknown,
  type Variables,
} from "./values.ts";
import { plain, usualSetting } from "./words.ts";

const ORDERS: Record<string, (a: number, b: number) => boolean> = {
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};

/** What a constant of a library is, where its name says: `http.MethodOptions`, `HttpMethod.GET`. */
export function known(atom: Atom): Atom {
  const method =
    atom.kind === "unknown" && /^(?:Method)?(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/i.exec(atom.name)?.[1];
  return method && /method/i.test(atom.text)
    ? { kind: "constant", value: method.toUpperCase(), from: atom.from }
    : atom;
}

/** The number that an atom is. A library's name for 401 or 403 is that status. */
function numberOf(atom: Atom): number | undefined {
  if (atom.kind === "constant") return typeof atom.value === "number" ? atom.value : undefined;
  return atom.kind === "absent" ? 0 : atom.kind === "answer" && atom.refuses ? atom.status : undefined;
}

function equal(a: Atom, b: Atom): boolean | undefined {
  if (a.kind === "absent") {
    if (b.kind === "constant") return !b.value || /^(?:undefined|anonymous(?:User)?|guest)$/i.test(String(b.value));
    if (b.kind === "unknown")
      return b.from & From.input ? undefined : /anonymous|guest|^(?:nil|empty|zero|errno\w+)$/i.test(b.name);
    return b.kind === "absent";
  }
  if (b.kind === "absent") return equal(b, a);
  if (a.kind === "constant" && b.kind === "constant")
    return a.value === b.value || (a.fits?.(String(b.value)) ?? b.fits?.(String(a.value)) ?? false);
  if (numberOf(a) !== undefined && numberOf(b) !== undefined) return numberOf(a) === numberOf(b);
  const [fixed, other] = a.kind === "constant" ? [a, b] : [b, a];
  const isSomething = other.kind !== "unknown" || other.isTruthy || other.role === "request";
  return fixed.kind === "constant" && fixed.value === null && isSomething ? false : undefined;
}

function comparedAtoms(operator: string, a: Atom, b: Atom): Atoms {
  const from = a.from | b.from;
  const order = Object.hasOwn(ORDERS, operator) ? ORDERS[operator] : undefined;
  const [x, y] = [numberOf(a), numberOf(b)];
  if (order && x !== undefined && y !== undefined) return constant(order(x, y), from);
  const isEquality = operator === "==" || operator === "!=";
  const same = isEquality ? equal(a, b) : undefined;
  if (same !== undefined) return constant(same === (operator === "=="), from);
  const [setting, value] = a.kind === "unknown" ? [a, b] : [b, a];
  if (isEquality && setting.kind === "unknown" && originOf([a, b]) === 0) {
    const text = plain(value.kind === "constant" ? String(value.value) : value.kind === "unknown" ? value.name : "");
    const [isOn, isOff] = [/^(?:true|1|yes|on)$/.test(text), /^(?:false|0|null|)$/.test(text)];
    const own = usualSetting(plain(setting.name));
    const usually = isOn || isOff ? (own === undefined ? own : own === isOn) : usualSetting(text);
    const truth = usually === (operator === "==");
    if (usually !== undefined) return [...constant(truth, from), ...constant(!truth, from | From.unusual)];
  }
  return unknown(from & From.input ? from & ~From.anonymous : from);
}

/** `==`, `!=`, `<` and their like. Any other operator gives an unknown. */
export function compared(operator: string, left: Atoms, right: Atoms): Atoms {
  return joined(...left.flatMap((a) => right.map((b) => comparedAtoms(operator, known(a), known(b)))));
}

/** Whether a list, a text, a dictionary or a part of the request holds an item. */
export function contains(run: Run, scope: Variables, holder: Atoms, item: Atoms): Atoms {
  const [text, list, from] = [textIn(item), optionOf("object", holder), originOf(holder, item)];
  if (isAll("absent", item)) return constant(false, from);
  if (optionOf("unknown", holder)?.role || isAll("absent", holder)) return keyOf(run, scope, holder, item);
  if (text !== undefined && textIn(holder) !== undefined)
    return constant(textIn(holder)?.includes(text) === true, from);
  if (text === undefined || !list || holder.length > 1 || list.type) return unknown(from);
  const texts = list.items.map((each) => textIn(each.map(known)));
  const { fits } = optionOf("constant", item) ?? {};
  if ([...texts, ...list.fields.keys()].some((each) => each === text || (each && fits?.(each))))
    return constant(true, from);
  return list.isOpen || texts.includes(undefined) ? unknown(from | From.route) : constant(false, from);
}

/** Whether a path fits a glob. Libraries differ on whether one `*` spans segments, so that is left open. */
function matchesGlob(glob: string, path: string): boolean | undefined {
  const fits = (star: string): boolean | undefined =>
    matchesPattern(`^${glob.replace(/\/\*\*|\*/g, (each) => (each === "*" ? star : "(?:/.*)?"))}$`, path);
  if (/[{}?!]/.test(glob)) return undefined;
  const spanning = fits(".*");
  return fits("[^/]*") === spanning ? spanning : undefined;
}

/** A test or a change of known text, as a method or as a function. `values` start with the receiver, if there is one. */
export function textual(run: Run, scope: Variables, name: string, values: readonly Atoms[]): Atoms | undefined {
  const [first = [], second] = values;
  const [text, from] = [textIn(first.map(known)), originOf(...values)];
  if (
    /^(?:includes?|contains|has|member|containskey|haskey|key)$/.test(name) &&
    second &&
    (text !== undefined || optionOf("object", first))
  )
    return contains(run, scope, first, second);
  if (/^in(?:array)?$/.test(name) && second) return contains(run, scope, second, first);
  if (/^(?:equals?|equalfold|equalsignorecase|eq)$/.test(name) && second) return compared("==", first, second);
  if (text === undefined) return undefined;
  if (/^(?:len|strlen|length)$/.test(name) && !second) return constant(text.length, from);
  if (/^(?:to)?(?:lower|down)(?:case|invariant)?$/.test(name)) return constant(text.toLowerCase(), from);
  if (/^(?:to)?up(?:per)?(?:case|invariant)?$/.test(name)) return constant(text.toUpperCase(), from);
  if (
    /^(?:tostring|asstr|tos|value|trim|strip|intostring|toowned|into|str|string|compile|mustcompile|regexp|pathstring)$/.test(
      name,
    ) &&
    !second
  )
    return first;
  const others = values
    .slice(1)
    .filter((each) => !optionOf("unknown", each)?.text.startsWith("StringComparison."))
    .flatMap((each) => optionOf("object", each)?.items ?? [each])
    .map(textIn);
  const some = (test: (other: string) => boolean | undefined): Atoms => {
    const results = others.map((other) => (other === undefined ? undefined : test(other)));
    return results.includes(true) || !results.includes(undefined)
      ? constant(results.includes(true), from)
      : unknown(from | From.route);
  };
  if (/^(?:str)?starts?with(?:segments)?$|^hasprefix$/.test(name))
    return some((other) => optionOf("constant", first)?.fits?.(other, true) || text.startsWith(other));
  if (/^(?:str)?ends?with$|^hassuffix$/.test(name)) return some((other) => text.endsWith(other));
  if (!/^(?:test|match|matches|matchstring|ismatch|search|exec)$/.test(name) || !(from & From.route)) return undefined;
  const isPatternSecond =
    optionOf("constant", second)?.isPattern || run.subject.route.test(({ path }) => path === text);
  const isGlob =
    !optionOf("constant", isPatternSecond ? second : first)?.isPattern &&
    (isPatternSecond ? others : [text]).some((each) => each?.startsWith("/") && each.includes("/*"));
  const matches = isGlob ? matchesGlob : matchesPattern;
  return some((other) => (isPatternSecond ? matches(other, text) : matches(text, other)));
}
