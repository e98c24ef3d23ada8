// Where a guard is put on a route: the expression that does it, its arguments and its conditions.

import { guardAt } from "../../analysis/frameworks/guards.ts";
import { maskSecrets } from "../../base/mask.ts";
import type { Endpoint, Guard, Placed } from "../../model/access.ts";
import { allOf, type Flow, type Get, headOf, type Name, nameOf, spell, textOf } from "../../model/flow.ts";
import type { CodeRef } from "../../model/project-map.ts";
import { symbolAt } from "../symbols/table.ts";
import type { Served } from "./access.ts";
import type { Code } from "./code.ts";

/** How far from the line of a call one of its arguments is looked for. */
const MAX_CALL_LINES = 40;
const MAX_ARGUMENT_LENGTH = 120;
const OF_SETTINGS = /\b(?:env|environ|getenv|config|conf|cfg|settings)\b/i;
const ADDS_ROUTES = /^(?:get|post|put|patch|delete|all|any|group|mount|path|nest|handle(?:func)?)$|route/i;
const TAKES_SECRET = /basic|key|token|secret|jwt|bearer|password|session|cookie|sign|crypt/i;

/** A name without its class or its module. */
export const lastName = (name: string): string => name.split(/\.|::/).at(-1) ?? name;

/** The tests of settings under which a guard is added. One that routes are added under too makes no difference to them. */
function conditionsOn(code: Code, { file, flow }: Placed): NonNullable<Guard["conditions"]> {
  const around = code.around({ file, flow }).reverse();
  const inner = [...around.slice(around.findLastIndex(({ kind }) => kind === "function") + 1), flow];
  return inner.flatMap((each, at) => {
    const branch = inner[at + 1];
    if (each.kind !== "if" || !branch || branch === each.test || !OF_SETTINGS.test(spell(each.test))) return [];
    const isAlone = allOf("call", branch).every(
      (call) => !ADDS_ROUTES.test(nameOf(call)) && !call.args.some((arg) => ADDS_ROUTES.test(nameOf(arg))),
    );
    return isAlone ? { file, flow: each.test, negated: branch === each.no } : [];
  });
}

/** The expression that names a guard near a place, with the calls that follow the name. */
export function useOf(
  code: Code,
  guard: CodeRef,
  declaration: Flow | undefined,
): Pick<Guard, "use" | "conditions"> | undefined {
  const { file, line } = guard.applied_at ?? guard;
  if (guard.defined && !guard.applied_at) return undefined;
  const name = lastName(guard.name);
  const distance = (at: number): number => (at >= line ? at - line : line - at + MAX_CALL_LINES / 2);
  const source = code.fileAt(file);
  const nearby = (name: string): (Name | Get)[] =>
    source.mentions(name).filter((each) => distance(each.line) <= MAX_CALL_LINES && !source.assignmentOf(each));
  // A guard that the project defines may have a namesake beside it, or be made by a call and named by a parameter.
  const table = guard.defined ? code.uses.resolver.file(guard.file) : undefined;
  const [symbol, named] = [table && symbolAt(table, guard.line), nearby(name)];
  const others =
    symbol && named.length === 0 ? nearby(symbol.definition.name).filter((each) => each.line === line) : [];
  const meant = (named.length > 1 ? named : others).filter(
    (each) => symbol && code.symbolsAt(file, each).includes(symbol),
  );
  const near = meant.length > 0 ? meant : named;
  // A route's own arguments come before another's on the same line.
  const isOwn = (flow: Flow): boolean =>
    declaration?.kind === "call" && [flow, ...source.around(flow)].some((each) => declaration.args.includes(each));
  const [found] = near.sort((a, b) => distance(a.line) - distance(b.line) || Number(isOwn(b)) - Number(isOwn(a)));
  if (!found) return undefined;
  const up = source.parentOf(found);
  const flow = source.callOf(up?.kind === "get" && /^(?:new|default)$/.test(up.name) ? up : found) ?? found;
  return { use: { file, flow }, conditions: conditionsOn(code, { file, flow: found }) };
}

/** The arguments of a guard as they are written, without the code that it wraps and without what could be a secret. */
export function argumentsOf(
  code: Code,
  { use, name, arguments: given }: Guard,
  wrapped: ReadonlySet<string>,
): string[] {
  const isWrapped = (flow: Flow): boolean =>
    flow.kind === "function" || wrapped.has(nameOf(flow)) || (flow.kind === "call" && flow.args.some(isWrapped));
  const written =
    use?.flow.kind === "call"
      ? [...(use.flow.typeArguments ?? []), ...use.flow.args.filter((each) => !isWrapped(each))]
      : [];
  const hidesTexts = TAKES_SECRET.test(name) && code.rulesOf(use?.file ?? "") !== undefined;
  const texts = written.map((flow) => {
    const text = maskSecrets(hidesTexts ? spell(flow).replace(/"(?:[^"\\]|\\.)*"/g, '"…"') : spell(flow));
    return textOf(flow) === undefined ? text : text.replace(/^"|"$/g, "");
  });
  return (given ?? texts).map((text) =>
    text.length > MAX_ARGUMENT_LENGTH ? `${text.slice(0, MAX_ARGUMENT_LENGTH)}…` : text,
  );
}

/** The project's own wrappers of a handler that the map leaves out, since they are named like plumbing, as `wrap` is. */
export function plumbingOf(
  code: Code,
  { file, line = 1, handled_by, guarded_by = [] }: Served,
  { handler, declaration }: Endpoint,
): Guard[] {
  const isInline = handler && code.fileAt(handler.file).parentOf(handler.flow)?.kind === "call";
  const start = isInline
    ? handler
    : handled_by && useOf(code, { name: handled_by.name, file, line }, declaration?.flow)?.use;
  if (!start) return [];
  const around = code.around(start);
  const wrappers = around.slice(
    0,
    around.findIndex((each) => each.kind !== "call" || each === declaration?.flow),
  );
  return wrappers.reverse().flatMap((flow) => {
    const use = { file: start.file, flow };
    const isListed = guarded_by.some(({ name }) => lastName(name) === nameOf(flow));
    const isOwn = !isListed && code.resolve(use).some((each) => each.flow.kind === "function");
    return isOwn && (declaration ? around.includes(declaration.flow) : isInline || headOf(flow)?.line === line)
      ? guardAt(use)
      : [];
  });
}
