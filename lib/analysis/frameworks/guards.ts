// What the frameworks' rules of access share: guards made from code, and patterns over paths.
import { weaklyMemoized } from "../../base/memoized.ts";
import type { Access, Codebase, FoundCall, Guard, Placed } from "../../model/access.ts";
import type { Flow, FlowClass, FlowFunction, Invocation, Name } from "../../model/flow.ts";
import { headOf, nameOf, walk } from "../../model/flow.ts";

export type { FoundCall };

/** A longer pattern, or one that repeats a group, could take long to run. */
const MAX_PATTERN_LENGTH = 400;
const MAX_REPEATS = 8;

/** The guard that an expression applies. */
export function guardAt(use: Placed, more: Partial<Guard> = {}): Guard {
  return { name: nameOf(use.flow), file: use.file, line: headOf(use.flow)?.line ?? 1, use, ...more };
}

/** A verdict with its reason, for a guard. */
export function settled(verdict: Access, reason: string): Partial<Guard> {
  return { verdict, reason };
}

/** The decorators of some functions and classes, in their order. */
export function decoratorsOf(...holders: (Placed<FlowFunction | FlowClass> | undefined)[]): Placed[] {
  return holders.flatMap((each) => each?.flow.decorators.map((flow) => ({ file: each.file, flow })) ?? []);
}

/** The method with a name, in the nearest of some classes that has it. */
export function methodOf(classes: readonly Placed<FlowClass>[], name: string): Placed<FlowFunction> | undefined {
  const methods = classes.flatMap(({ file, flow }) =>
    flow.members.flatMap((each) => (each.kind === "function" && each.name === name ? { file, flow: each } : [])),
  );
  return methods[0];
}

/** The class that an expression names or makes, and the project's classes that it inherits from. */
export function classesNamed(codebase: Codebase, use: Placed): Placed<FlowClass>[] {
  const [found] = codebase.resolve(use);
  return found?.flow.kind === "class" ? codebase.lineage({ file: found.file, flow: found.flow }) : [];
}

/** The names of some classes' bases. */
export function baseNames(classes: readonly Placed<FlowClass>[]): string[] {
  return classes.flatMap(({ flow }) => flow.bases.map(nameOf));
}

const allCalls = weaklyMemoized((code: Flow) => {
  const found: (Omit<FoundCall, "file"> & Pick<Name, "name" | "line">)[] = [];
  walk(code, (flow, around) => {
    const head = flow.kind === "call" && flow.callee.kind !== "call" ? headOf(flow) : undefined;
    if (head && flow.kind === "call") found.push({ flow, around: [...around], name: head.name, line: head.line });
  });
  return found.sort((a, b) => a.line - b.line || b.around.length - a.around.length);
});

/** The calls in some code whose names match, in the order that they run. */
export function callsIn({ file, flow }: Placed, names: RegExp): FoundCall[] {
  return allCalls(flow)
    .filter(({ name }) => names.test(name))
    .map(({ flow, around }) => ({ file, flow, around }));
}

const callsByLine = weaklyMemoized((code: Flow) => Map.groupBy(allCalls(code), ({ line }) => line));

/** The calls whose names are on a line. */
export function callsOn({ file, flow }: Placed, line: number): FoundCall[] {
  return (callsByLine(flow).get(line) ?? []).map(({ flow, around }) => ({ file, flow, around }));
}

/** The calls of these names in the whole project, tests aside. */
export function callsOf(codebase: Codebase, ...names: string[]): FoundCall[] {
  const pattern = new RegExp(`^(?:${names.join("|")})$`);
  return codebase.filesUsing(...names).flatMap((file) => callsIn({ file, flow: codebase.flowOf(file) }, pattern));
}

/** The calls that are chained after one, first to last. */
export function chainedAfter({ flow, around }: FoundCall): Invocation[] {
  const [member, call] = [around.at(-1), around.at(-2)];
  if (member?.kind !== "get" || member.of !== flow || call?.kind !== "call" || call.callee !== member) return [];
  return [call, ...chainedAfter({ file: "", flow: call, around: around.slice(0, -2) })];
}

/** Whether a call runs only on a condition. */
export function isConditional({ around }: FoundCall): boolean {
  return around.some(({ kind }) => kind === "if");
}

/** Whether the project's own regular expression matches a text; undefined if it cannot safely be run. */
export function matchesPattern(pattern: string, text: string): boolean | undefined {
  if (pattern.length > MAX_PATTERN_LENGTH || /\)[*+{]/.test(pattern) || pattern.split(/[*+]/).length > MAX_REPEATS)
    return undefined;
  try {
    return new RegExp(pattern.replace(/^\\A/, "^").replace(/\\z$/i, "$")).test(text);
  } catch {
    return undefined;
  }
}

/** Whether a path fits a pattern in which `*` is within a segment, `**` any segments, and `{name}` one. */
export function matchesGlob(glob: string, path: string): boolean | undefined {
  const source = glob
    .replace(/\{\*\w+\}/g, "**")
    .split(/(\/\*\*(?=\/|$)|\*+|\{[^/]*\})/)
    .map((part, at) => (at % 2 === 0 ? part.replace(/[^\w/]/g, "\\$&") : part === "/**" ? "(?:/.*|)" : "[^/]*"));
  return matchesPattern(`^/?${source.join("")}/?$`, path);
}

/** Whether any of some patterns matches; undefined if one that is not known might. */
export function anyMatches(
  patterns: readonly (string | undefined)[],
  matches: (pattern: string) => boolean | undefined,
): boolean | undefined {
  const results = patterns.map((each) => (each === undefined ? undefined : matches(each)));
  return results.includes(true) || (results.includes(undefined) ? undefined : false);
}
