// Laravel's gates and form requests, and the parameters of its middleware.
import {
  baseNames,
  callsIn,
  classesNamed,
  guardAt,
  isConditional,
  methodOf,
  settled,
} from "../../../analysis/frameworks/guards.ts";
import type { Chain, Codebase, Guard } from "../../../model/access.ts";
import { nameOf, spell, textOf } from "../../../model/flow.ts";

/** A policy or a gate is asked about a guest only if its first parameter may be null. */
const TAKES_GUEST =
  /(?:function\s+(\w+)|define\(\s*['"]([^'"]+)['"]\s*,\s*(?:static\s+)?(?:function|fn))\s*\(\s*(?:\?[\w\\]+\s+\$\w+|(?:[\w\\|]+\s+)?\$\w+\s*=\s*null|[\w\\]+\|null\s)/g;

/** The chain of a route. */
export function laravel(codebase: Codebase): Chain {
  const policies = codebase.paths.filter((path) => /(?:Policy|ServiceProvider)\.php$/.test(path));
  const open = new Set(
    policies.flatMap((path) =>
      [...codebase.read(path).matchAll(TAKES_GUEST)].map(([, method, gate]) => method ?? gate),
    ),
  );
  const ofAbility = (ability: string | undefined): Partial<Guard> => {
    const isOpen = open.has("before") || (ability === undefined ? open.size > 0 : open.has(ability));
    return isOpen
      ? settled("unknown", "asks a policy that may let a guest in")
      : settled("protected", "asks a gate, which denies a guest");
  };
  return ({ handler, classes }, guards) => {
    const listed = guards.map((guard): Guard => {
      const [, name = "", parameters] = /^([^:]*)(?::(.*))?$/s.exec(guard.name) ?? [];
      const given = parameters?.split(",");
      const own = { ...guard, name, ...(given && { arguments: given }), use: undefined };
      return name === "can" && !guard.defined ? { ...own, ...ofAbility(given?.[0]) } : own;
    });
    if (!handler) return listed;
    const requests = handler.flow.parameters.flatMap(({ type }) => {
      const use = type && nameOf(type).endsWith("Request") ? { file: handler.file, flow: type } : undefined;
      const lineage = use ? classesNamed(codebase, use) : [];
      return use && baseNames(lineage).includes("FormRequest") && methodOf(lineage, "authorize")
        ? guardAt(use, { code: use })
        : [];
    });
    const builder = methodOf(classes, "__construct");
    const asked = [...callsIn(handler, /^authorize$/), ...(builder ? callsIn(builder, /^authorizeResource$/) : [])];
    const gates = asked.filter(
      (call) =>
        !isConditional(call) && /^(?:this|Gate)\./.test(spell(call.flow)) && codebase.resolve(call).length === 0,
    );
    return [
      ...listed,
      ...requests,
      ...gates.map((call) =>
        guardAt(call, ofAbility(nameOf(call.flow) === "authorize" ? textOf(call.flow.args[0]) : undefined)),
      ),
    ];
  };
}
