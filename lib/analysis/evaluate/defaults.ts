// What values and conditions are while no environment variable is set. Both arms of such a condition still run, as
// either could serve a route, but a string that it chooses is shown at its default, with a note that names the variable.

import type { Machine } from "./machine.ts";
import { assumed, HOLE, isSettled, notesOf, plain, REPLACEABLE, truthOf } from "./text.ts";
import { type Either, either, is, optionsOf, type Value } from "./values.ts";

/** Whether a branch is taken by default, and the notes of the variables that can change that. */
export interface DefaultBranch {
  taken: boolean;
  notes: string;
}

/** A value as it is by default. Its notes are empty if it rests on no default. */
export function byDefault(value: Value): { value: Value; notes: string } {
  if (typeof value === "string" && !value.includes(HOLE)) return { value: plain(value), notes: notesOf(value) };
  if (is("unknown", value) && value.env !== undefined) return { value: undefined, notes: assumed("", value.env) };
  // A function that nothing calls is called speculatively, with no options.
  if (is("unknown", value) && value.parameter) return { value: undefined, notes: assumed("", REPLACEABLE) };
  if (!is("either", value) || !value.usual) return { value, notes: "" };
  const inner = byDefault(either(value.usual.options));
  return { value: inner.value, notes: value.usual.notes + inner.notes };
}

/** How a condition that is not settled goes by default, if that is known. */
export function defaultBranchOf(test: Value): DefaultBranch | undefined {
  const { value, notes } = byDefault(test);
  const taken = notes ? truthOf(value) : undefined;
  return taken === undefined ? undefined : { taken, notes };
}

/** The same for the other arm of the condition. */
export function opposite(defaultBranch: DefaultBranch | undefined): DefaultBranch | undefined {
  return defaultBranch && { ...defaultBranch, taken: !defaultBranch.taken };
}

/** The value that is `usual` by default, and may otherwise be one of the others. */
export function preferring(usual: Value, others: readonly Value[], notes: string): Value {
  if (others.every((other) => other === usual)) return usual;
  const all = either([usual, ...others]);
  if (notes === "") return all;
  const isText = (option: Value): boolean => typeof option !== "object" || option.kind === "unknown";
  const alternatives = others.flatMap(optionsOf).filter((option) => option !== usual);
  if (typeof usual === "string" && alternatives.every(isText)) {
    // Of two paths that are both spelt out, such as "/beta" and "/live", neither is a default.
    const isChoice = usual !== "" && usual !== "/" && [usual, ...alternatives].every(isSettled);
    if (!isChoice) return notesOf(notes + usual) + plain(usual);
  }
  const inner = is("either", usual) ? usual.usual : undefined;
  const options = inner?.options ?? optionsOf(usual);
  return is("either", all) ? { ...all, usual: { options, notes: notesOf(notes + (inner?.notes ?? "")) } } : all;
}

/** True or false, with a default. */
export function usualTruth(truth: boolean, notes: string): Value {
  return preferring(truth, [!truth], notes);
}

/** What each of the options leads to, if anything, with the default kept. */
export function mapOptions({ options, usual }: Either, step: (option: Value) => Value[]): Value {
  const results = options.map((option) => step(option));
  const all = ([] as Value[]).concat(...results);
  const preferred = usual?.options.flatMap((option) => results[options.indexOf(option)] ?? []) ?? [];
  return usual && preferred.length > 0 ? preferring(either(preferred), all, usual.notes) : either(all);
}

/** The default of all the unknown conditions but the first `unknownConditions`, taken together. */
export function defaultBranchSince(machine: Machine, unknownConditions: number): DefaultBranch | undefined {
  const defaultBranches = machine.defaultBranches.slice(unknownConditions, machine.unknownConditions);
  const untaken = defaultBranches.find((each) => each?.taken === false);
  if (untaken || defaultBranches.length === 0 || defaultBranches.includes(undefined)) return untaken;
  return { taken: true, notes: defaultBranches.map((each) => each?.notes).join("") };
}

/** What something holds after it is assigned under more unknown conditions than the `unknownConditions` it was made under. */
export function assignedConditionally(machine: Machine, unknownConditions: number, old: Value, value: Value): Value {
  const defaultBranch = defaultBranchSince(machine, unknownConditions);
  if (!defaultBranch) return either([old, value]);
  return defaultBranch.taken
    ? preferring(value, [old], defaultBranch.notes)
    : preferring(old, [value], defaultBranch.notes);
}

/** A setting that may be left out, such as a prefix: it is empty if it rests on a variable that is not set. */
export function optionalText(setting: Value): Value {
  const { value, notes } = byDefault(setting);
  return notes && truthOf(value) === false ? notes : setting;
}
