// The containers of fx and dig, which give a function's parameters by their types.
import type { Call, Closure, External, Machine, Value } from "../../../analysis/index.ts";
import { bounded, callValue, callWith, evaluate, flatten, is, UNKNOWN } from "../../../analysis/index.ts";
import type { Expr } from "../../../model/program.ts";

/** What has been provided and asked for since the last `fx.New`. */
interface Container {
  providers: Closure[];
  invoked: Closure[];
  results: Map<Closure, Value>;
}

const containers = new WeakMap<Machine, Container>();

/** What is equal for two spellings of one type. */
function typeKey(machine: Machine, { scope }: Closure, written: Expr = null): unknown {
  const type = evaluate(machine, scope, written);
  if (is("external", type)) return `${type.package}.${type.name}`;
  return is("class", type) ? type.code : undefined;
}

/** Calls a function once. A parameter is unknown unless exactly one provider gives its type. */
function run(machine: Machine, container: Container, callee: Closure, call: Call): Value {
  const { providers, results } = container;
  if (results.has(callee)) return results.get(callee);
  results.set(callee, UNKNOWN);
  const args = (callee.code.tokens ?? []).slice(callee.self === undefined ? 0 : 1).map((token) => {
    const wanted = typeKey(machine, callee, token);
    const [only, other] = wanted
      ? providers.filter((each) => typeKey(machine, each, each.code.provides) === wanted)
      : [];
    return only && !other ? run(machine, container, only, call) : UNKNOWN;
  });
  const result = bounded(machine, callee.scope.file, () => callValue(machine, callee, callWith(call, ...args)));
  // An error may follow the value.
  results.set(callee, is("list", result) ? result.items[0] : result);
  return results.get(callee);
}

/** Follows a call into fx or dig. */
export function containerCall(machine: Machine, { package: from, name }: External, call: Call): void {
  const container: Container = containers.get(machine) ?? { providers: [], invoked: [], results: new Map() };
  containers.set(machine, container);
  const functions = call.args.flatMap(flatten).filter((each) => is("function", each));
  const isNew = ({ code }: Closure): boolean => !container.providers.some((each) => each.code === code);
  if (name === "Provide") container.providers.push(...functions.filter(isNew));
  if (name === "Invoke") container.invoked.push(...functions);
  const isFx = from === "go.uber.org/fx";
  if (name !== (isFx ? "New" : "Invoke")) return;
  // A provider that adds routes may be asked for in ways that are not followed, such as a group.
  const routing = isFx ? container.providers.filter(({ code }) => code.routing) : [];
  for (const callee of [...container.invoked.splice(0), ...routing]) run(machine, container, callee, call);
  if (isFx) containers.delete(machine);
}
