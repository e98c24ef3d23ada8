// Finds the project's extension method that a call means.

import type { Call, Machine, Value } from "../../../analysis/index.ts";
import { callValue, classesIn, functionOf, initialValue, is } from "../../../analysis/index.ts";
import type { FunctionCode } from "../../../model/program.ts";

/** How badly arguments fit an overload: by their number, and by which of them are strings. */
export function misfit({ params = [], types = [] }: FunctionCode, args: readonly Value[]): number {
  const count = params.filter((name) => !name.startsWith("<")).length;
  const wrong = args.filter((arg, at) => !is("unknown", arg) && (typeof arg === "string") !== (types[at] === "string"));
  return 10 * wrong.length + (args.length > count ? 100 : count - args.length);
}

/** Calls the extension method of this name that the calling file sees. It is undefined if there is none with a body. */
export function callExtension(
  machine: Machine,
  receiver: Value,
  name: string,
  call: Call,
): { value: Value } | undefined {
  const files = machine.modules.resolve(call.site.file, "", [`${name}()`]);
  const args = [receiver, ...call.args];
  const candidates = (typeof files === "number" ? [] : files)
    .flatMap((file) => classesIn(machine, file))
    .flatMap((owner) => owner.code.members.map((member) => ({ owner, member, code: functionOf(member) ?? {} })))
    .filter(({ member, code }) => member.name === name && member.modifiers?.includes("extension") && code.body);
  const [best] = candidates.toSorted((a, b) => misfit(a.code, args) - misfit(b.code, args));
  if (!best) return undefined;
  const written = call.written && { written: [null, ...call.written] };
  return { value: callValue(machine, initialValue(machine, best.owner, best.member), { ...call, args, ...written }) };
}
