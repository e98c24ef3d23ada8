// BullMQ and Bull, alone or in Nest: a consumer for each worker, named by its queue, and the jobs that repeat.

import {
  type Call,
  type ClassValue,
  callsOf,
  classRef,
  collector,
  type External,
  type Framework,
  handled,
  handledBy,
  is,
  type Machine,
  memberRef,
  membersOf,
  nameOf,
  noteGap,
  optionOf,
  type Reader,
  type RouterGraph,
  type Value,
} from "../../../analysis/index.ts";
import type { CodeRef, EntryPoint, Site } from "../../../model/project-map.ts";
import { decoratedMembers, decoratorsNamed, fromClassesUsing } from "./shared/classes.ts";
import { argumentGiven } from "./shared/given.ts";

const framework = "bullmq";
const NEST = ["@nestjs/bullmq", "@nestjs/bull"];

/** An entry point, before its name is spelt: a queue, and perhaps one kind of job on it. */
interface Declared {
  kind: "consumer" | "job";
  names: Value[];
  site: Site;
  handler?: CodeRef | undefined;
}

/** A name, the options that hold it, or a queue's `name`. */
function nameIn(value: Value): Value {
  if (is("external", value) && value.name === "name") return callsOf(value)[0]?.args[0] ?? value;
  return is("table", value) ? optionOf(value, "name") : value;
}

function processorsOf(machine: Machine, declared: ClassValue): Declared[] {
  const [processor] = decoratorsNamed(machine, NEST, /^Processor$/, declared);
  if (!processor) return [];
  const queue = nameIn(processor.args[0]) ?? "default";
  const methods = decoratedMembers(machine, NEST, /^Process$/, declared).map(
    ({ owner, member, decorator: { args, site } }): Declared => ({
      kind: "consumer",
      names: [queue, nameIn(args[0])],
      site,
      handler: memberRef(owner, member),
    }),
  );
  const process = membersOf(declared).find(([, { name }]) => name === "process");
  const handler = process ? memberRef(...process) : classRef(declared);
  return methods.length > 0 ? methods : [{ kind: "consumer", names: [queue], site: processor.site, handler }];
}

function declaredBy(callee: External, call: Call): Declared | undefined {
  const { args, site } = call;
  const queue = callsOf(callee)[0];
  const handlerAt = (at: number): CodeRef | undefined => handledBy([argumentGiven(call, at)]).handled_by;
  if (callee.name === "Worker" && !callee.call)
    return { kind: "consumer", names: [nameIn(args[0])], site, handler: handlerAt(1) };
  if (!queue || NEST.includes(callee.package)) return undefined;
  if (callee.name === "process") {
    const job = args.length > 1 && typeof args[0] === "string" ? args[0] : undefined;
    return { kind: "consumer", names: [queue.args[0], job], site, handler: handlerAt(-1) };
  }
  const options = args.at(-1);
  const repeats = callee.name === "add" && is("table", options) && options.fields.has("repeat");
  if (!repeats && callee.name !== "upsertJobScheduler") return undefined;
  // A scheduler's jobs have its id for a name, unless its template gives one.
  const name = repeats ? args[0] : (optionOf(args[2], "name") ?? args[0]);
  return { kind: "job", names: [queue.args[0], is("table", name) ? undefined : name], site };
}

function entryOf(machine: Machine, { kind, names, site, handler }: Declared): EntryPoint {
  const parts = names.flatMap((name) => (name === undefined ? [] : (nameOf(name) ?? "?")));
  if (parts.includes("?")) noteGap(machine, site, `the name of this ${kind} is known only at run time`);
  return { kind, name: parts.join("."), ...site, framework, ...handled(handler) };
}

function reader({ machine, entryPoints }: RouterGraph): Reader {
  const stated = collector<Declared>(machine);
  return {
    call(callee, call) {
      const declared = declaredBy(callee, call);
      return declared && stated.add(declared);
    },
    finish() {
      const all = [
        ...stated.live(),
        ...fromClassesUsing(machine, framework, (declared) => processorsOf(machine, declared)),
      ];
      // A job that repeats is run by the worker of its queue.
      const workerOf = ([queue]: Value[]): CodeRef | undefined =>
        all.find(({ kind, names }) => kind === "consumer" && nameOf(queue) && nameOf(names[0]) === nameOf(queue))
          ?.handler;
      for (const each of all)
        entryPoints.push(entryOf(machine, each.kind === "job" ? { ...each, handler: workerOf(each.names) } : each));
    },
  };
}

/** The descriptor. */
export const bullmq: Framework = {
  id: framework,
  provides: "entry points",
  packages: /^(?:@nestjs\/)?bull(?:mq)?$/,
  passive: /^@nestjs\//,
  names: /^(?:Worker|Queue|Processor|default|\*)$/,
  calls: { upsertJobScheduler: /./, process: /[qQ]ueue$/ },
  evaluate: reader,
};
