// The evaluator's rules for a language whose names are found by namespace.

import { importedAs, type Naming, openedIn } from "../resolve/namespaces.ts";
import { inherited, lineageOf } from "./classes.ts";
import { withinBounds } from "./expression.ts";
import { runModule } from "./load.ts";
import type { Machine } from "./machine.ts";
import { memberOf } from "./member.ts";
import { valueIn } from "./scope.ts";
import type { Semantics } from "./semantics.ts";
import { is, LOST, type Value } from "./values.ts";

/** What a file binds to a name at its top level. */
export function topLevel(machine: Machine, file: string, name: string): Value {
  const { scope } = runModule(machine, file);
  return scope.names.has(name) ? valueIn(scope, name) : LOST;
}

/** The project's declaration of a name as a file spells it, or its member that the name goes on to. */
function declared(machine: Machine, naming: Naming, from: string, name: string): { value: Value } | undefined {
  const found = machine.modules.resolve(from, "", [name]);
  const [file] = typeof found === "number" ? [] : found;
  if (file === undefined) return undefined;
  const segments = (importedAs(machine.sources, naming, from, name) ?? name).split(naming.separator);
  const { names } = runModule(machine, file).scope;
  const at = segments.findLastIndex((segment) => names.has(segment));
  let value = topLevel(machine, file, segments[at] ?? "");
  for (const key of segments.slice(at + 1)) value = memberOf(machine, value, key);
  return { value };
}

/** A member that a file can name bare: one that its classes inherit, or one of a type that it opens. */
function bareMember(machine: Machine, naming: Naming, file: string, name: string): { value: Value } | undefined {
  const own = [...runModule(machine, file).scope.names.values()].filter((each) => typeof each !== "function");
  const opened = openedIn(machine.sources, naming, file).map(
    (each) => declared(machine, naming, file, naming.separator + each)?.value,
  );
  const holder = [...own, ...opened]
    .filter((each) => is("class", each))
    .flatMap(lineageOf)
    .find(({ code }) => code.members.some((member) => member.name === name && member.static));
  return holder && inherited(machine, [holder], holder, name);
}

/**
 * The rules, which a language may add to. A name that the project does not declare is an external value. Its `package`
 * is its whole name if an import gives that, and otherwise the name as written.
 */
export function namespaceSemantics(naming: Naming, own: Partial<Semantics> = {}): Semantics {
  const external = (machine: Machine, file: string, name: string): Value => {
    const whole = importedAs(machine.sources, naming, file, name) ?? name;
    return { kind: "external", package: whole, semantics, name: whole.split(naming.separator).at(-1) ?? "" };
  };
  const semantics: Semantics = {
    blockScopes: true,
    receiver: "this",
    constructorName: "constructor",
    exportNamed: topLevel,
    ...own,
    global: (machine, file, name) =>
      own.global?.(machine, file, name) ??
      withinBounds(machine, () => {
        const found = declared(machine, naming, file, name) ?? bareMember(machine, naming, file, name);
        return found ? found.value : external(machine, file, name);
      }),
  };
  return semantics;
}
