// Everything about how a project's files refer to each other, built only when first asked for.

import { type Packages, packagesOf } from "../languages/javascript/resolve/packages.ts";
import { type Resolution, scriptResolver } from "../languages/javascript/resolve/resolver.ts";
import { type Tsconfigs, tsconfigsOf } from "../languages/javascript/resolve/tsconfigs.ts";
import { type PythonResolver, pythonResolver } from "../languages/python/resolver.ts";
import type { Sources } from "../model/sources.ts";

/** A project's module system. It depends on the list of files and on the configuration, never on any code. */
export interface Modules extends PythonResolver {
  packages: Packages;
  tsconfigs: Tsconfigs;
}

/** Whether a file is Python, whose imports and scopes follow other rules. */
export function isPython(path: string): boolean {
  return path.endsWith(".py");
}

/** The module system of a project. */
export function modulesOf(sources: Sources): Modules {
  const packages = packagesOf(sources);
  const tsconfigs = tsconfigsOf(sources, packages);
  const script = scriptResolver(sources, packages, tsconfigs);
  let built: PythonResolver | undefined;
  const python = (): PythonResolver => {
    built ??= pythonResolver(sources);
    return built;
  };
  return {
    packages,
    tsconfigs,
    resolve: (from, specifier): Resolution =>
      isPython(from) ? python().resolve(from, specifier) : script(from, specifier),
    submodule: (module, name) => (isPython(module) ? python().submodule(module, name) : undefined),
  };
}
