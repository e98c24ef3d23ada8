// Names the code behind a route or an entry point: its handler, and what runs before it.

import type { Argument, MemberCode } from "../../model/program.ts";
import { type CodeRef, type Handled, handled, type Site } from "../../model/project-map.ts";
import { holdsFunction } from "./call.ts";
import { membersOf } from "./classes.ts";
import { chainOf } from "./spelling.ts";
import { type Call, type ClassValue, flatten, is, listOf, optionOf, UNKNOWN, type Value } from "./values.ts";

/** A value, how it is written if that is known, and where. */
export interface Given {
  value: Value;
  written?: Argument | undefined;
  site: Site;
}

/** The name of a function that has none. */
export const ANONYMOUS = "(anonymous)";

/** Wrappers that only pass a request on, and so guard nothing. */
const PLUMBING = /async|catch|wrap|error|^(?:bind|use|handle|(?:event)?handler|createMiddleware|define\w*)$/i;
const MAX_WRAPPERS = 8;

function isCall(written: Argument | undefined): written is Extract<Argument, ["call", ...unknown[]]> {
  return Array.isArray(written) && written[0] === "call";
}

/** `users.list` for `users.list`, `users.list.bind(users)` and `users.list("all")`. */
function writtenName(written: Argument | undefined): string | undefined {
  const names = chainOf(written).filter((name) => name !== "" && !name.startsWith("%"));
  if (isCall(written) && names.at(-1) === "bind") names.pop();
  return names.join(".") || undefined;
}

/** The call that gave a value. */
function makerOf(value: Value): Call | undefined {
  if (is("external", value)) return value.call;
  return is("function", value) || is("unknown", value) ? value.madeBy : undefined;
}

/** The arguments of a call from one position up to another, with lists and alternatives flattened. */
export function givenTo({ args, written = [], site }: Call, from = 0, to = args.length): Given[] {
  const spread = written.findIndex((each) => Array.isArray(each) && each[0] === "spread");
  const spelt = (index: number): Argument | undefined => (spread < 0 || index < spread ? written[index] : undefined);
  return args.flatMap((value, index) =>
    itemsGiven({ value, written: spelt(index), site }).filter(
      () => index >= from && index < (to < 0 ? args.length + to : to),
    ),
  );
}

/** A value, or a list's items, with `UNKNOWN` for each name that stands for nothing. */
function withGone(value: Value, written: Argument | undefined): Value {
  if (value === undefined) return writtenName(written) ? UNKNOWN : value;
  const items = Array.isArray(written) && written[0] === "list" ? written[1] : [];
  const isSpelt = is("list", value) && value.items.includes(undefined) && items.length === value.items.length;
  return isSpelt ? listOf(value.items.map((item, index) => withGone(item, items[index]))) : value;
}

/** The guards and the handler that a route's call lists. One that is gone keeps its place, so that no other takes it. */
export function stepsGiven(call: Call, from = 0, to?: number): Given[] {
  return givenTo({ ...call, args: call.args.map((value, index) => withGone(value, call.written?.[index])) }, from, to);
}

/** The items of a list, or the options of a choice, that could be code. Any other value is its own only item. */
export function itemsGiven({ value, written, site }: Given): Given[] {
  if (!is("list", value) && !is("either", value)) return typeof value === "object" ? [{ value, written, site }] : [];
  const items = Array.isArray(written) && written[0] === "list" ? written[1] : [];
  if (is("list", value) && items.length === value.items.length && items.length > 0)
    return value.items.flatMap((item, index) => itemsGiven({ value: item, written: items[index], site }));
  // The functions that one call may give are one piece of code.
  const choices = new Map(flatten(value).map((item) => [(is("function", item) && item.madeBy) || item, item]));
  return [...choices.values()].flatMap((item) => (typeof item === "object" ? [{ value: item, site }] : []));
}

/** A field of an options object, with how it is written if the object is. */
export function optionGiven({ value, written, site }: Given, key: string): Given {
  const entry =
    Array.isArray(written) && written[0] === "object" ? written[1].find(([name]) => name === key) : undefined;
  return { value: optionOf(value, key), written: entry?.[1], site };
}

/** A member of a class. */
export function memberRef({ code, scope }: ClassValue, { name, line }: MemberCode): CodeRef {
  return { name: `${code.name}.${name}`, file: scope.file, line, defined: true };
}

/** A class, placed at the first of these methods that it has: those that a framework calls on it. */
export function classRef(declared: ClassValue, methods: readonly string[] = []): CodeRef {
  const [owner = declared, member] = membersOf(declared).find(([, { name }]) => methods.includes(name)) ?? [];
  return { name: declared.code.name, file: owner.scope.file, line: (member ?? owner.code).line, defined: true };
}

/** The value itself, with no wrapper seen through. */
function ownRef({ value, written, site }: Given): CodeRef | undefined {
  const declared = is("table", value) ? value.of : value;
  if (is("class", declared)) return classRef(declared);
  const maker = makerOf(value);
  const line = is("function", value) ? (value.line ?? value.code.line ?? value.code.routing) : undefined;
  if (is("function", value) && line !== undefined) {
    const name = value.name ?? writtenName(maker?.callee) ?? writtenName(written) ?? ANONYMOUS;
    return { name, file: value.scope.file, line, defined: true };
  }
  const name = writtenName(written);
  if (name !== undefined) return { name, ...site };
  const made = writtenName(maker?.callee);
  if (maker && made) return { name: made, ...maker.site };
  return is("external", value) ? { name: value.name || value.package, ...site } : undefined;
}

function wrapsNext({ value }: Given): boolean {
  return is("function", value) && /^(?:next|h|handler)$/.test(value.code.params?.slice(0, 2).at(-1) ?? "");
}

/** What a wrapper was given, and the wrapper. An argument that is not surely a function counts only for plumbing. */
function unwrap({ value, written, site }: Given): { inner: Given; guards: CodeRef[]; plumbing: boolean } | undefined {
  const maker = makerOf(value);
  const callee = maker?.callee ?? (isCall(written) ? written[1] : undefined);
  const [name, last = ""] = [writtenName(callee), chainOf(callee).at(-1)];
  if (name === undefined || last === "bind") return undefined;
  const plumbing = PLUMBING.test(last);
  const args = maker
    ? givenTo(maker)
    : isCall(written)
      ? written[2].map((each) => ({ value, written: each, site }))
      : [];
  const functions = args.filter((each) => holdsFunction(each.value));
  // In `chain(handler, middleware...)`, the handler is the one that is spelt out and wraps no other.
  const middleware = functions.length > 1 ? functions.filter(wrapsNext) : [];
  const others = functions.filter((each) => !middleware.includes(each));
  const known = maker && (others.findLast((each) => each.written !== undefined) ?? others.at(-1) ?? functions.at(-1));
  const inner = known ?? (plumbing && args.length === 1 && is("unknown", args[0]?.value) ? args[0] : undefined);
  const own = plumbing ? [] : [{ name, ...(maker?.site ?? site) }];
  return inner && { inner, guards: [...own, ...codeRefs(middleware.filter((each) => each !== inner))], plumbing };
}

/** Takes off wrappers: all of them, or only plumbing. Those that are not plumbing are the result's guards. */
function seeThrough(given: Given, all: boolean, depth = 0): Handled {
  const own = ownRef(given);
  const step = depth < MAX_WRAPPERS ? unwrap(given) : undefined;
  const inner = step && (all || step.plumbing) ? seeThrough(step.inner, all, depth + 1) : {};
  if (!step || !inner.handled_by) return handled(own);
  // In `const list = catchAsync(async () => …)`, the inner function goes by the outer name.
  const outerName = is("function", given.value)
    ? given.value.name
    : isCall(given.written)
      ? undefined
      : writtenName(given.written);
  const name = inner.handled_by.name === ANONYMOUS ? (outerName ?? ANONYMOUS) : inner.handled_by.name;
  return handled({ ...inner.handled_by, name }, [...step.guards, ...(inner.guarded_by ?? [])]);
}

/** A handler behind more guards, which run before its own. */
export function behind(guards: readonly CodeRef[], { handled_by, guarded_by = [] }: Handled): Handled {
  return handled(handled_by, [...guards, ...guarded_by]);
}

/** The code that a value is, through wrappers such as `catchAsync(fn)` and `.bind(this)`; undefined if it has no name. */
export function codeRef(given: Given): CodeRef | undefined {
  return seeThrough(given, false).handled_by;
}

/** A guard, with the place that puts it before a route. One that is not `defined` is at that place already. */
export function appliedAt(guard: CodeRef, { file, line }: Site): CodeRef {
  return guard.defined ? { ...guard, applied_at: { file, line } } : guard;
}

/** The guard that each of these values is. One that a call has made is applied at that call, which has its arguments. */
export function codeRefs(given: readonly Given[]): CodeRef[] {
  return given.flatMap((each) => {
    const guard = codeRef(each);
    return guard ? appliedAt(guard, makerOf(each.value)?.site ?? each.site) : [];
  });
}

/** A chain whose last value is the handler and whose others are guards. So is a wrapper such as `withAuth(fn)`. */
export function handledBy(chain: readonly Given[]): Handled {
  const last = chain.at(-1);
  return behind(codeRefs(chain.slice(0, -1)), last ? seeThrough(last, true) : {});
}
