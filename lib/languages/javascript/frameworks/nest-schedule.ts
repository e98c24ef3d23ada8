// Nest's scheduled methods. Each goes by the name that it is given, or else by `Class.method`.

import type { ClassValue, Framework, Machine } from "../../../analysis/index.ts";
import { handled, memberRef, nameOf, optionOf } from "../../../analysis/index.ts";
import type { EntryPoint } from "../../../model/project-map.ts";
import { decoratedMembers, fromClassesUsing } from "./shared/classes.ts";

const framework = "nestjs-schedule";
const SCHEDULE = /^(?:Cron|Interval|Timeout)$/;

function jobsOf(machine: Machine, declared: ClassValue): EntryPoint[] {
  return decoratedMembers(machine, ["@nestjs/schedule"], SCHEDULE, declared).map(({ owner, member, decorator }) => {
    const { name: kind, args, site } = decorator;
    const given = kind === "Cron" ? optionOf(args[1], "name") : args.length > 1 ? args[0] : undefined;
    const code = memberRef(owner, member);
    return { kind: "job", name: nameOf(given) ?? code.name, ...site, framework, ...handled(code) };
  });
}

/** The descriptor. */
export const nestSchedule: Framework = {
  id: framework,
  provides: "entry points",
  packages: /^@nestjs\/schedule$/,
  passive: /^@nestjs\/schedule$/,
  names: SCHEDULE,
  evaluate: ({ machine, entryPoints }) => ({
    finish: () => entryPoints.push(...fromClassesUsing(machine, framework, (declared) => jobsOf(machine, declared))),
  }),
};
