// Local variables: what they are given, and what a condition leaves of that.

import { type Flow, nameOf, textOf } from "../../../model/flow.ts";
import { evaluate } from "./evaluate.ts";
import { memberOf } from "./names.ts";
import type { Run } from "./run.ts";
import {
  ABSENT,
  type Atoms,
  answer,
  answerIn,
  constant,
  From,
  isAll,
  joined,
  NONE,
  narrowed,
  optionOf,
  originOf,
  statusIn,
  tainted,
  unknown,
  type Variables,
} from "./values.ts";
import { CALLER, GIVES_CALLER, plain } from "./words.ts";

function holderOf(scope: Variables | undefined, name: string): Variables | undefined {
  return !scope || scope.names.has(name) ? scope : holderOf(scope.outer, name);
}

/** The value of a local variable. */
export function localOf(scope: Variables, name: string): Atoms | undefined {
  return holderOf(scope, name)?.names.get(name);
}

/** One of several results of a call that gives nothing: its error is set, and the rest is absent. */
function resultNamed(target: Flow, value: Atoms, isLast: boolean): Atoms {
  const isError = /^e(?:rr(?:or)?)?$|Err(?:or)?$/.test(nameOf(target));
  return value.flatMap((atom): Atoms => {
    if (atom.kind === "absent") return isError ? answer(0, atom.from) : [atom];
    if (atom.kind === "answer") return isError || isLast ? [atom] : constant(null, atom.from);
    return unknown(atom.from, nameOf(target), atom.kind === "unknown" && !isError ? atom.role : undefined);
  });
}

/** Sets a variable, a member or a pattern. */
export function assign(run: Run, scope: Variables, target: Flow, given: Atoms, declares = false): void {
  // What is not a user's own doing is set because there is none.
  const value = run.path?.isGated
    ? given.flatMap((atom) => (atom.kind === "unknown" ? [atom] : tainted([atom], From.anonymous)))
    : given;
  if (target.kind === "name") {
    const name = plain(target.name);
    const isCaller =
      (CALLER.test(name) || GIVES_CALLER.test(name) || name === "signature") &&
      isAll("unknown", value) &&
      (originOf(value) & ~From.check) === From.request;
    const own = isCaller ? ABSENT : /^err$/.test(name) && isAll("absent", value) ? answer(0, From.anonymous) : value;
    run.write(((declares ? scope : holderOf(scope, target.name)) ?? scope).names, target.name, own);
  } else if (target.kind === "operation" && target.operands[0]) {
    const [inner, fallback] = target.operands;
    const isMissing = value.every((atom) => atom.kind === "constant" && atom.value === null);
    assign(run, scope, inner, isMissing && fallback ? evaluate(run, scope, fallback) : value, declares);
  } else if (target.kind === "list") {
    for (const [at, part] of target.items.entries()) {
      const key = part.kind === "pair" ? textOf(part.key) : undefined;
      const itemOf = (atom: Atoms[number]): Atoms =>
        (atom.kind === "object" && atom.items[at] && tainted(atom.items[at], atom.from)) ||
        (atom.kind === "object" && !atom.isOpen && !atom.type && tainted(NONE, atom.from)) ||
        resultNamed(part, [atom], at === target.items.length - 1);
      if (part.kind !== "pair") assign(run, scope, part, joined(...value.map(itemOf)), declares);
      else
        assign(
          run,
          scope,
          part.value,
          key === undefined ? value : memberOf(run, scope, value, { name: key }),
          declares,
        );
    }
  } else if (target.kind === "get") {
    const holder = evaluate(run, scope, target.of);
    const isStatus = /^(?:status|statuscode|result|response)$/.test(plain(target.name));
    const [sent] = isStatus ? value.flatMap((atom) => answerIn(atom) ?? optionOf("answer", statusIn(atom)) ?? []) : [];
    if (sent) run.send(sent, { file: scope.file, line: target.line });
    // The user that a library finds for a request comes from that request.
    const isFound =
      optionOf("unknown", holder)?.role === "request" && CALLER.test(plain(target.name)) && isAll("unknown", value);
    const kept = isFound ? run.ofRequest(tainted(value, From.request)) : value;
    run.write(optionOf("object", holder)?.fields ?? run.stored, target.name, kept);
  } else if (target.kind === "call" && target.callee.kind === "get") {
    const holder = optionOf("object", evaluate(run, scope, target.callee.of));
    if (holder) holder.isOpen = true;
  }
}

/** Leaves in each variable of a condition only what fits its outcome. */
export function narrow(run: Run, scope: Variables, test: Flow, truth: boolean): void {
  const holder = test.kind === "name" ? holderOf(scope, test.name) : undefined;
  const left = holder && narrowed(holder.names.get(nameOf(test)) ?? [], truth);
  if (left?.length) run.write(holder?.names ?? scope.names, nameOf(test), left);
  if (test.kind !== "operation") return;
  const [first = test, second] = test.operands;
  const isWithNull = second?.kind === "literal" && second.value === null;
  if (test.operator === "!" || (test.operator === "==" && isWithNull)) narrow(run, scope, first, !truth);
  else if (test.operator === "!=" && isWithNull) narrow(run, scope, first, truth);
  else if (second && (test.operator === "&&" || test.operator === "||")) {
    const bindsBoth = truth === (test.operator === "&&");
    if (bindsBoth || run.truths.get(second) === !truth) narrow(run, scope, first, truth);
    if (bindsBoth || run.truths.get(first) === !truth) narrow(run, scope, second, truth);
  }
}
