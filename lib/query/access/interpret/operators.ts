// Operators.

import { type Flow, headOf, nameOf, type Operation } from "../../../model/flow.ts";
import { compared, contains } from "./compare.ts";
import { evaluate, leave } from "./evaluate.ts";
import type { Run } from "./run.ts";
import {
  type Atom,
  type Atoms,
  asBoolean,
  constant,
  From,
  isAll,
  isNothing,
  joined,
  narrowed,
  optionOf,
  originOf,
  tainted,
  textIn,
  thing,
  truthOf,
  unknown,
  type Variables,
} from "./values.ts";

function tested(run: Run, scope: Variables, test: Flow): Atoms {
  const value = evaluate(run, scope, test);
  run.truths.set(test, truthOf(value).sure);
  return value;
}

/** `&&`, `||` and `??`. */
function shortCircuit(run: Run, scope: Variables, goesOnIf: boolean, left: Flow, right: Flow): Atoms {
  const first = tested(run, scope, left);
  run.truths.delete(right);
  const rest = (): Atoms => tested(run, scope, right);
  const alone = (): Atoms => narrowed(first, !goesOnIf);
  const { sure } = truthOf(first);
  // `user && x` owes its value to the lack of a user, but `!user && x` owes it to `x`.
  if (originOf(first) & From.anonymous) run.expectsNoUser = true;
  if (sure === !goesOnIf) return first;
  if (sure === undefined) return goesOnIf ? run.branch(first, rest, alone) : run.branch(first, alone, rest);
  const second = goesOnIf ? run.branch(first, rest, alone) : run.branch(first, alone, rest);
  const isCompound = truthOf(second).sure === undefined && !(originOf(second) & From.input);
  return isCompound ? tainted(second, originOf(first) & From.anonymous) : second;
}

function typeOf(atom: Atom): string {
  if (atom.kind === "constant") return atom.value === null ? "undefined" : typeof atom.value;
  return atom.kind === "absent"
    ? "undefined"
    : atom.kind === "function" || atom.kind === "next"
      ? "function"
      : "object";
}

/** The value of an operation. */
export function operate(run: Run, scope: Variables, { operator, operands }: Operation): Atoms {
  const [left, right] = operands;
  if (!left) return unknown();
  if (right && /^(?:&&|\|\||\?\?)$/.test(operator)) return shortCircuit(run, scope, operator === "&&", left, right);
  const values = operands.map((each) => evaluate(run, scope, each));
  const [first = [], second = []] = values;
  const failed = (): Atoms =>
    joined(
      ...first.map((atom) =>
        atom.kind === "unknown" ? unknown(atom.from) : constant(atom.kind === "answer", atom.from),
      ),
    );
  switch (operator) {
    case "!":
      return asBoolean(first, true);
    case "failed":
      return failed();
    case "?": {
      const errors = first.filter(({ kind }) => kind === "answer");
      const site = { file: scope.file, line: headOf(left)?.line ?? 0 };
      if (first.every((atom) => atom.kind === "constant" && isNothing(atom))) return leave(run, first, site);
      if (errors.length === 0) return first;
      return run.branch(
        failed(),
        () => leave(run, errors, site),
        () => first.filter(({ kind }) => kind !== "answer"),
      );
    }
    case "checked": {
      // Nothing is of no type and under no key. Whether anything else has the type is not known.
      const isThere = (atom: Atom): Atoms =>
        atom.kind === "absent" || (atom.kind === "constant" && atom.value === null)
          ? constant(false, atom.from)
          : atom.kind === "function" || (left.kind === "call" && atom.kind === "constant" && atom.from & From.route)
            ? constant(atom.kind === "function" || Boolean(atom.value), atom.from)
            : unknown(atom.from & ~From.anonymous, "ok");
      return thing([first, joined(...first.map(isThere))]);
    }
    case "in":
      return contains(run, scope, second, first);
    case "typeof":
      return joined(
        ...first.map((atom) => (atom.kind === "unknown" ? unknown(atom.from) : constant(typeOf(atom), atom.from))),
      );
    case "instanceof":
      if (originOf(first) === From.route && /Method/.test(nameOf(right))) return constant(true);
      if (!isAll("absent", first)) return unknown(originOf(first));
      return constant(/anonymous|guest|^(?:none|unauthenticated)$/i.test(nameOf(right)), From.anonymous);
    case "|":
    case "&": {
      const isGuard = (atom: Atom): boolean =>
        atom.kind === "object" || (atom.kind === "unknown" && /^[A-Z][a-z]/.test(atom.name));
      return values.flat().every(isGuard) ? thing(values, new Map(), { operator }) : unknown(originOf(...values));
    }
    case "+": {
      // A base path is taken to be empty, as it is in the map.
      const isBase = (value: Atoms): boolean =>
        isAll("unknown", value) &&
        originOf(value) === 0 &&
        /prefix|base|root|script/i.test(optionOf("unknown", value)?.name ?? "");
      const texts = values.map((each, at) =>
        isBase(each) && textIn(values[at + 1])?.startsWith("/") ? "" : textIn(each),
      );
      if (!texts.includes(undefined)) return constant(texts.join(""), originOf(...values));
      const known = values.map((each, at) => texts[at] ?? optionOf("unknown", each)?.text ?? "");
      return unknown(originOf(...values) & ~From.anonymous, "", undefined, known.join(""));
    }
    default:
      return compared(operator, first, second);
  }
}
