// Speculatively calls the routing code that nothing was seen to call: an application factory, or a plugin that is loaded by name.

import type { ClassCode, Expr } from "../../../model/program.ts";
import type { Site } from "../../../model/project-map.ts";
import { callValue, callWith } from "../call.ts";
import { constructorOf, functionOf, lineageOf } from "../classes.ts";
import { injector, typeNamed } from "../injection.ts";
import { bounded, type Machine } from "../machine.ts";
import { spellingOf } from "../spelling.ts";
import { type ClassValue, type Closure, is, UNKNOWN, type Unknown, type Value } from "../values.ts";

/** The router that stands in for a parameter, by its name and declared type; undefined if it is not one. */
export type StandIn = (name: string, type: string | null, site: Site) => Value;

const PARAMETER: Unknown = { kind: "unknown", parameter: true };

function routingLine({ members }: ClassCode): number | undefined {
  return members.map((member) => functionOf(member)?.routing).find(Boolean);
}

/** The parameter that an expression gives a default. */
function defaultedName(value: Expr): string | undefined {
  return Array.isArray(value) && value[0] === "op" && value[1] === "default" ? spellingOf(value[2]) : undefined;
}

/** Calls each such function and makes each such class, once. A parameter is its default, a stand-in, or unknown. */
export function callSpeculatively(machine: Machine, standIn: StandIn): void {
  const attempt = (callee: Closure | ClassValue, line: number): void => {
    const site = { file: callee.scope.file, line };
    const {
      params = [],
      types = [],
      body = [],
    } = callee.kind === "class" ? constructorOf(machine, callee) : callee.code;
    const bound =
      machine.semanticsOf(site.file).receiver === "parameter" && (callee.kind === "class" || callee.self !== undefined);
    const defaults = new Set(body.map((each) => (each[0] === "let" ? defaultedName(each[2]) : undefined)));
    const unknown = machine.handed.has(callee.code) ? UNKNOWN : PARAMETER;
    machine.speculation = { withdrawn: false };
    machine.speculations.set(callee.code, machine.speculation);
    // A constructor that takes a controller by its class is given one, as a container would.
    const injected = (type: string | null): Value => {
      const declared = callee.kind === "class" ? typeNamed(machine, callee, type) : undefined;
      const routes = is("class", declared) && lineageOf(declared).some(({ code }) => routingLine(code));
      return routes ? injector(machine, site, () => undefined)(declared) : undefined;
    };
    const args = bounded(machine, site.file, () =>
      params.map((name, index) => {
        const type = types[index] ?? null;
        return standIn(name, type, site) ?? injected(type) ?? (defaults.has(name) ? undefined : unknown);
      }),
    );
    bounded(machine, site.file, () => callValue(machine, callee, callWith({ site }, ...args.slice(bound ? 1 : 0))));
    machine.speculation = undefined;
  };

  for (let next = 0; machine.waiting.size > 0 || next < machine.classes.length; ) {
    for (const [code, closure] of machine.waiting) {
      machine.waiting.delete(code);
      machine.called.add(code);
      attempt(closure, code.routing ?? 1);
    }
    const declared = machine.classes[next++];
    const line = declared && !machine.instantiated.has(declared.code) && routingLine(declared.code);
    if (declared && line) attempt(declared, line);
  }
}
