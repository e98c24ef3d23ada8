// Speculatively calls the routing code that nothing was seen to call: an application factory, or a plugin that is loaded by name.

import { weaklyMemoized } from "../../../base/memoized.ts";
import { namePair } from "../../../model/facts.ts";
import type { ClassCode, Expr, FunctionCode } from "../../../model/program.ts";
import type { Site } from "../../../model/project-map.ts";
import { callValue, callWith } from "../call.ts";
import { constructorOf, functionOf, lineageOf } from "../classes.ts";
import { injector, typeNamed } from "../injection.ts";
import { runModule } from "../load.ts";
import { bounded, type Machine, type Speculation } from "../machine.ts";
import { chainOf, spellingOf } from "../spelling.ts";
import { type ClassValue, type Closure, is, UNKNOWN, type Unknown, type Value } from "../values.ts";
import type { RouterGraph } from "./graph.ts";

/** What speculation needs to know of the project. */
export interface Surroundings {
  /** The router that stands in for a parameter, by its declared type, its use or its name; undefined if it is not one. */
  standIn(parameter: { name: string; type: string | null; getsRoutes: boolean }, site: Site): Value;
  importersOf(file: string): readonly string[];
}

type Callee = Closure | ClassValue;

/** A speculative call that has been made. */
interface Attempt {
  callee: Callee;
  speculation: Speculation;
  /** How many routes, mounts and guards it stated. */
  statements: number;
  /** It has parameters and touched a router, so its real arguments may matter. */
  needsCaller: boolean;
}

const PARAMETER: Unknown = { kind: "unknown", parameter: true };

/** How far a search for callers goes from the routing code. */
const MAX_CALLER_DEPTH = 4;

const bodyText = weaklyMemoized(({ body = [] }: FunctionCode) => JSON.stringify(body));

function routingLine({ members }: ClassCode): number | undefined {
  return members.map((member) => functionOf(member)?.routing).find(Boolean);
}

/** The parameter that an expression gives a default. */
function defaultedName(value: Expr): string | undefined {
  return Array.isArray(value) && value[0] === "op" && value[1] === "default" ? spellingOf(value[2]) : undefined;
}

/** Calls a function or makes a class. A parameter is a stand-in, its default, or unknown. */
function attempt(
  graph: RouterGraph,
  around: Surroundings,
  callee: Callee,
  line: number,
  routed: string[] = [],
): Attempt {
  const { machine, statements } = graph;
  const { routerUses, strays } = machine;
  const [site, firstStray] = [{ file: callee.scope.file, line }, strays.length];
  const { params = [], types = [], body = [] } = callee.kind === "class" ? constructorOf(machine, callee) : callee.code;
  const bound =
    machine.semanticsOf(site.file).receiver === "parameter" && (callee.kind === "class" || callee.self !== undefined);
  const defaults = new Set(body.map((each) => (each[0] === "let" ? defaultedName(each[2]) : undefined)));
  const unknown = machine.handed.has(callee.code) ? UNKNOWN : PARAMETER;
  const speculation = { withdrawn: false };
  machine.speculation = speculation;
  machine.speculations.set(callee.code, speculation);
  // A constructor that takes a controller by its class is given one, as a container would.
  const injected = (type: string | null): Value => {
    const declared = callee.kind === "class" ? typeNamed(machine, callee, type) : undefined;
    const routes = is("class", declared) && lineageOf(declared).some(({ code }) => routingLine(code));
    return routes ? injector(machine, site, () => undefined)(declared) : undefined;
  };
  const args = bounded(machine, site.file, () =>
    params.map((name, index) => {
      const type = types[index] ?? null;
      const standIn = around.standIn({ name, type, getsRoutes: routed.includes(name) }, site);
      return standIn ?? injected(type) ?? (defaults.has(name) ? undefined : unknown);
    }),
  );
  bounded(machine, site.file, () => callValue(machine, callee, callWith({ site }, ...args.slice(bound ? 1 : 0))));
  machine.speculation = undefined;

  // A parameter to which routes were added is a router, whatever its name.
  const chains = strays.slice(firstStray).flatMap((each) => (each.file === site.file ? [chainOf(each.written)] : []));
  const owners = params.filter((name) => chains.some((chain) => chain.length === 2 && chain[0] === name));
  if (owners.length > 0 && routed.length === 0) {
    speculation.withdrawn = true;
    return attempt(graph, around, callee, line, owners);
  }
  const touchesRouter = machine.routerUses > routerUses || strays.length > firstStray;
  const needsCaller = touchesRouter && params.length > (bound ? 1 : 0);
  return { callee, speculation, statements: graph.statements - statements, needsCaller };
}

/** The ways in which a file's program can spell a function or a class: its names there, and its module's specifiers. */
function spellingsIn(machine: Machine, file: string, callee: Callee): string[] {
  const own = callee.kind === "class" ? callee.code.name : callee.name;
  const spellings = own ? [own] : [];
  for (const [specifier, , names] of machine.sources.surfaceOf(file).imports ?? []) {
    const targets = machine.modules.resolve(file, specifier, names);
    const isHome = typeof targets !== "number" && targets.includes(callee.scope.file);
    if (isHome) spellings.push(specifier);
    for (const [imported, local] of names.map(namePair))
      if (imported === own || (isHome && imported === "default")) spellings.push(local);
  }
  for (const [name, value] of runModule(machine, file).scope.names)
    if (typeof value === "object" && "code" in value && value.code === callee.code) spellings.push(name);
  return spellings.map((spelling) => `${JSON.stringify(spelling)}]`);
}

/** The functions that nothing has called, and that mention a function or a class. */
function callersOf(machine: Machine, around: Surroundings, callee: Callee): Closure[] {
  const files = [callee.scope.file, ...around.importersOf(callee.scope.file)];
  const spellings = new Map(
    files.map((file) => [file, bounded(machine, file, () => spellingsIn(machine, file, callee))]),
  );
  return [...machine.uncalled.values()].filter(({ code, scope }) =>
    spellings.get(scope.file)?.some((spelling) => bodyText(code).includes(spelling)),
  );
}

/**
 * Looks for the real arguments of a speculative call, by calling the functions that mention its callee. Such a call
 * stands only if it reaches the callee and states no less. Otherwise it is undone, and its own callers are tried.
 */
function tryCallers(graph: RouterGraph, around: Surroundings, wanted: Attempt, through: Callee, depth: number): void {
  const { machine } = graph;
  for (const caller of depth < MAX_CALLER_DEPTH ? callersOf(machine, around, through) : []) {
    if (!machine.uncalled.delete(caller.code)) continue;
    const standing = [...machine.speculations.values()].filter(({ withdrawn }) => !withdrawn);
    // An earlier caller may have withdrawn it. This one must be seen to do so too.
    const { withdrawn } = wanted.speculation;
    wanted.speculation.withdrawn = false;
    const made = attempt(graph, around, caller, caller.code.line ?? 1);
    const reaches: boolean = wanted.speculation.withdrawn;
    const stands = reaches && made.statements >= Math.max(1, wanted.statements);
    if (!stands) {
      for (const each of standing) each.withdrawn = false;
      wanted.speculation.withdrawn = withdrawn;
      made.speculation.withdrawn = true;
    }
    if (reaches && caller.code.params?.length) tryCallers(graph, around, stands ? made : wanted, caller, depth + 1);
  }
}

/** Calls each routing function that nothing has called, and makes each such class, once. Then it tries their callers. */
export function callSpeculatively(graph: RouterGraph, around: Surroundings): void {
  const { machine } = graph;
  const attempts: Attempt[] = [];
  for (let next = 0; ; ) {
    for (const [code, closure] of machine.waiting) {
      machine.waiting.delete(code);
      machine.called.add(code);
      attempts.push(attempt(graph, around, closure, code.routing ?? 1));
    }
    const declared = machine.classes[next];
    if (declared) {
      next++;
      const line = !machine.instantiated.has(declared.code) && routingLine(declared.code);
      if (line) attempts.push(attempt(graph, around, declared, line));
      continue;
    }
    const made = attempts.shift();
    if (!made) return;
    if (made.needsCaller && !made.speculation.withdrawn) tryCallers(graph, around, made, made.callee, 0);
  }
}
