// Go's packages: the names that their files share, and the imports that lead to them.
import { LOST, type Machine, rebind, runModule, type Scope, type Value, valueIn } from "../../../analysis/index.ts";
import { EXTERNAL } from "../../../model/modules.ts";

/** The scope of the file that declares a name in a package. "." is the package of `from`. */
export function homeOf(machine: Machine, from: string, specifier: string, name: string): Scope | undefined {
  const found = machine.modules.resolve(from, specifier, [name]);
  for (const file of typeof found === "number" ? [] : found) {
    const { scope } = runModule(machine, file);
    if (scope.names.has(name)) return scope;
  }
  return undefined;
}

/** The package behind an import. */
function packageOf(machine: Machine, from: string, specifier: string): Value {
  if (machine.modules.resolve(from, specifier, [""]) === EXTERNAL)
    return { kind: "external", package: specifier, semantics: machine.semanticsOf(from), name: "" };
  return {
    kind: "native",
    get(name) {
      const home = homeOf(machine, from, specifier, name);
      return home ? valueIn(home, name) : LOST;
    },
    set(name, value) {
      const home = homeOf(machine, from, specifier, name);
      if (home) rebind(machine, home, home.names, name, value);
    },
  };
}

/** What a name means that a file does not declare: an import, or a name of its package or of one imported with a dot. */
export function packageName(machine: Machine, file: string, name: string): { value: Value } | undefined {
  const bindings = machine.sources.bindingsOf(file);
  const importedAs = (local: string): string[] =>
    bindings.flatMap(([specifier, first]) => (Array.isArray(first) && first[1] === local ? specifier : []));
  const [imported] = importedAs(name);
  if (imported !== undefined) return { value: packageOf(machine, file, imported) };
  for (const specifier of [".", ...importedAs(".")]) {
    const home = homeOf(machine, file, specifier, name);
    if (home) return { value: valueIn(home, name) };
  }
  return undefined;
}
