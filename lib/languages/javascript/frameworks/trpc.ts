// tRPC: each procedure under its whole dotted name, behind the middleware of the procedure that it is built on.

import {
  bounded,
  type Call,
  type ClassValue,
  callBack,
  callsOf,
  chainOf,
  codeRef,
  defaultOf,
  type External,
  entriesOf,
  type Framework,
  type Given,
  givenTo,
  handled,
  injector,
  is,
  type Machine,
  noteGap,
  optionsOf,
  type Reader,
  type RouterGraph,
  type Speculation,
  siteOf,
  type Value,
} from "../../../analysis/index.ts";
import type { CodeRef, EntryPoint, Site } from "../../../model/project-map.ts";
import { filesUsing, fromClassesUsing } from "./shared/classes.ts";
import { argumentGiven } from "./shared/given.ts";

const framework = "trpc";
const PROCEDURE = /^(?:query|mutation|subscription)$/;
/** What the procedures that others are built on are usually called. */
const BUILDER = /[pP]rocedure/;
const MAX_DEPTH = 30;

/** The call that made a value of tRPC's, if it has such a name. */
function madeBy(value: Value, name: RegExp): Call | undefined {
  return is("external", value) && value.package.startsWith("@trpc/") && name.test(value.name) ? value.call : undefined;
}

/** `t.middleware(fn)` is its function, under the name that it is used by. */
function middlewareRef(given: Given): CodeRef[] {
  const made = madeBy(given.value, /^middleware$/);
  const inner = made && codeRef(argumentGiven(made, 0));
  const name = chainOf(given.written).at(-1);
  return [(inner && name && name !== "middleware" ? { ...inner, name } : (inner ?? codeRef(given))) ?? []].flat();
}

/** A gap for each file whose procedures are in no router that was followed, and for a setup with no procedures at all. */
function reportUnreadFiles(machine: Machine, entryPoints: readonly EntryPoint[]): void {
  const read = new Set(entryPoints.flatMap((entry) => (entry.framework === framework ? entry.file : [])));
  for (const file of filesUsing(machine, framework).filter((each) => !read.has(each))) {
    const program = JSON.stringify(machine.programOf(file));
    if (/"(?:query|mutation|subscription)"\],\[\["fn"/.test(program))
      machine.gaps.push({ file, line: null, reason: "no router was found that holds the procedures here" });
    else if (read.size === 0 && program.includes('"initTRPC"'))
      machine.gaps.push({ file, line: null, reason: "tRPC is set up here, but its procedures were not found" });
  }
}

/** Makes the classes that only a container would, as their fields may hold routers. */
function makeProviders(machine: Machine): void {
  const isUnmade = ({ code }: ClassValue): boolean => !machine.instantiated.has(code) || machine.speculations.has(code);
  const providers = fromClassesUsing(machine, framework, (each) =>
    each.code.decorators.length > 0 && isUnmade(each) ? [each] : [],
  );
  const resolve = providers[0] && injector(machine, siteOf(providers[0]), () => undefined);
  for (const each of providers) bounded(machine, each.scope.file, () => resolve?.(each));
}

function reader({ machine, entryPoints }: RouterGraph): Reader {
  const routers = new Map<Call, Speculation | undefined>();

  const addProcedure = (value: External, made: Call, name: string): void => {
    const guards = callsOf(value).flatMap((each) => (each.name === "use" ? givenTo(each).flatMap(middlewareRef) : []));
    const code = handled(codeRef(argumentGiven(made, 0)), guards);
    entryPoints.push({ kind: "procedure", name, ...made.site, framework, ...code });
  };

  /** Meets each procedure and each inner router under a value. */
  const walk = (
    given: Value,
    path: string[],
    site: Site,
    meet: (value: External, path: string[]) => void,
    depth = 0,
  ): void => {
    for (const value of optionsOf(defaultOf(machine, given))) {
      const inner = (each: Value, at: Site, ...key: string[]): void =>
        walk(each, [...path, ...key], at, meet, depth + 1);
      const [router, lazy] = [madeBy(value, /^(?:router|mergeRouters)$/), madeBy(value, /lazy$/i)];
      if (depth > MAX_DEPTH || machine.fuel-- < 0) noteGap(machine, site, "routers are nested too much to follow");
      else if (is("external", value) && (router || madeBy(value, PROCEDURE))) {
        meet(value, path);
        for (const each of router?.args ?? []) inner(each, router?.site ?? site);
      } else if (lazy) inner(callBack(machine, lazy.args[0], lazy.site), lazy.site);
      else if (is("table", value)) {
        const { entries, open } = entriesOf(machine, value);
        if (open) noteGap(machine, site, "some of this router's procedures could not be worked out");
        for (const [key, each] of entries) inner(each, site, key);
      } else if (typeof value === "object")
        noteGap(machine, site, `${path.join(".") || "this router"} could not be worked out: procedures may be missing`);
    }
  };

  const finish = (): void => {
    makeProviders(machine);
    const live = [...routers].flatMap(([call, speculation]) => (speculation?.withdrawn ? [] : call));
    const nested = new Set<Call | undefined>();
    const gaps = machine.gaps.length;
    const each = (router: Call, meet: Parameters<typeof walk>[3]): void =>
      bounded(machine, router.site.file, () => {
        for (const part of router.args) walk(part, [], router.site, meet);
      });
    for (const router of live) each(router, ({ call }) => nested.add(call));
    // That pass only found which routers are inside others.
    machine.gaps.length = gaps;
    for (const router of live.filter((call) => !nested.has(call))) {
      each(router, (value, path) => {
        if (value.call && PROCEDURE.test(value.name)) addProcedure(value, value.call, path.join("."));
      });
    }
    reportUnreadFiles(machine, entryPoints);
  };

  return {
    call({ name }, call) {
      if (name === "router" && call.args.length === 0)
        noteGap(machine, call.site, "uses tRPC's chained routers of version 9, whose procedures are not read");
      else if (name === "router" || name === "mergeRouters") routers.set(call, machine.speculation);
      return undefined;
    },
    finish,
  };
}

/** The descriptor. */
export const trpc: Framework = {
  id: framework,
  provides: "entry points",
  packages: /^@trpc\/server$/,
  names: /^(?:initTRPC|router|lazy|TRPCRouterRecord|\*)$/,
  calls: {
    query: BUILDER,
    mutation: /[pP]rocedure|^t$/,
    subscription: BUILDER,
    router: /^t$|^this\.trpc/,
    create: /^initTRPC$/,
  },
  evaluate: reader,
};
