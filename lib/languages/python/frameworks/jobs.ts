// Background work: Celery's tasks, under the names that workers know them by, and APScheduler's jobs.
import type { Call, External, Framework, Given, Reader, RouterGraph, Value } from "../../../analysis/index.ts";
import { codeRef, collector, handled, is, nameOf, noteGap } from "../../../analysis/index.ts";
import type { EntryPoint, Site } from "../../../model/project-map.ts";
import { dottedName, importDotted } from "../semantics/modules.ts";
import { givenAs } from "./shared/handlers.ts";

/** A function that is run in the background. With no `name`, it goes by its module's name and its own. */
interface Job {
  work: Given;
  name: Value;
  site: Site;
}

function jobReader(
  { machine, entryPoints }: RouterGraph,
  framework: string,
  jobOf: (callee: External, call: Call) => Job | undefined,
): Reader {
  const found = collector<EntryPoint>(machine);
  return {
    call(callee, call) {
      const { work, name: given, site } = jobOf(callee, call) ?? {};
      if (!work || !site) return undefined;
      const dotted = nameOf(work.value);
      const handler = codeRef(dotted ? { ...work, value: importDotted(machine, site.file, dotted) } : work);
      const own = handler?.defined ? `${dottedName(machine, handler.file)}.${handler.name}` : (dotted ?? handler?.name);
      const name = given === undefined ? own : nameOf(given);
      if (name === undefined) noteGap(machine, site, "the name of this job is known only at run time");
      return found.add({ kind: "job", name: name ?? "?", ...site, framework, ...handled(handler) });
    },
    finish: () => entryPoints.push(...found.live()),
  };
}

/** A function under `@decorator` or `@decorator(…)`, whose `keyword` may name it. */
function decoratedJob({ call: options }: External, call: Call, keyword: string): Job | undefined {
  const name = (options ?? call).keywords.get(keyword);
  return is("function", call.args[0]) ? { work: givenAs(call, "", 0), name, site: call.site } : undefined;
}

function celeryTask(callee: External, call: Call): Job | undefined {
  if (/^(?:shared_|periodic_)?task$/.test(callee.name)) return decoratedJob(callee, call, "name");
  const [task] = call.args;
  if (callee.name !== "register_task" || !is("table", task)) return undefined;
  return { work: { value: task.of, site: call.site }, name: task.fields.get("name"), site: call.site };
}

/** Celery. */
export const celery: Framework = {
  id: "celery",
  provides: "entry points",
  packages: /^celery(?:\.(?:app|task|decorators))?$/,
  routerMethods: ["register_task"],
  evaluate: (graph) => jobReader(graph, "celery", celeryTask),
};

function scheduledJob(callee: External, call: Call): Job | undefined {
  if (callee.name === "scheduled_job" || callee.name === "task") return decoratedJob(callee, call, "id");
  if (callee.name !== "add_job" && callee.name !== "add_schedule") return undefined;
  return { work: givenAs(call, "func", 0), name: call.keywords.get("id"), site: call.site };
}

/** APScheduler, alone or in Flask. */
export const apscheduler: Framework = {
  id: "apscheduler",
  provides: "entry points",
  packages: /^(?:flask_)?apscheduler(?:\.schedulers(?:\.\w+)?)?$/,
  routerMethods: ["add_job", "add_schedule"],
  evaluate: (graph) => jobReader(graph, "apscheduler", scheduledJob),
};
