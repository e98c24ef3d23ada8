// Which of a project's modules configure the one that serves a route, and the annotations that both frameworks read.
import { decoratorsOf } from "../../../analysis/frameworks/guards.ts";
import type { Codebase, Endpoint, Guard, Placed } from "../../../model/access.ts";
import { allOf, type FlowClass, nameOf } from "../../../model/flow.ts";
import { moduleOf } from "../frameworks/settings.ts";

const SECURES = /^(?:PreAuthorize|Secured|RolesAllowed|DenyAll|PermitAll|Authenticated|PermissionsAllowed)$/;

/** Returns the function that keeps, of some code, what bears on a file: its own module's, or else a library module's. */
export function scopeOf(
  codebase: Codebase,
): <Item extends { file: string }>(file: string, items: readonly Item[]) => Item[] {
  const applications = new Set(
    codebase
      .filesUsing("SpringBootApplication", "EnableAutoConfiguration", "QuarkusMain", "ApplicationPath")
      .map(moduleOf),
  );
  return (file, items) => {
    const own = moduleOf(file);
    const bears = (module: string): boolean =>
      module === own || !applications.has(module) || (!applications.has(own) && applications.size === 1);
    return items.filter((each) => bears(moduleOf(each.file)));
  };
}

/** The classes that are declared in the files that use one of these names. */
export function classesUsing(codebase: Codebase, ...names: string[]): Placed<FlowClass>[] {
  return codebase
    .filesUsing(...names)
    .flatMap((file) => allOf("class", codebase.flowOf(file)).map((flow) => ({ file, flow })));
}

/** Whether a class or a method has one of these annotations. */
export function isMarked(holder: Parameters<typeof decoratorsOf>[0], names: RegExp): boolean {
  return decoratorsOf(holder).some(({ flow }) => names.test(nameOf(flow)));
}

/** A method's own rule takes the place of its class's. */
export function withoutOverridden({ handler, classes }: Endpoint, guards: readonly Guard[]): Guard[] {
  const ofClass = ({ use }: Guard): boolean =>
    decoratorsOf(...classes).some(({ flow }) => flow === use?.flow && SECURES.test(nameOf(flow)));
  const isOpen = isMarked(handler, /^SaIgnore$/);
  return guards.filter(
    (guard) => !(isMarked(handler, SECURES) && ofClass(guard)) && !(isOpen && guard.name.startsWith("SaCheck")),
  );
}
