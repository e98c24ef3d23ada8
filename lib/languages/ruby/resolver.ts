// Finds the file that a `require` means, and the files that declare a constant, which an autoloader would load.

import { namespaceResolver } from "../../analysis/resolve/namespaces.ts";
import { ancestorsOf, dirOf, isWithin, joinPath } from "../../base/files/paths.ts";
import { memoized } from "../../base/memoized.ts";
import { EXTERNAL, MISSING, type ModuleResolver, type Resolution } from "../../model/modules.ts";
import type { Sources } from "../../model/sources.ts";

/** The folders of a gem or an application that are usually on the load path. */
const LOAD_PATH = ["lib", "spec", "test"];

/** Makes the resolver. The specifier of a required file ends in `.rb`, and starts with a dot if it is relative. */
export function rubyResolver(sources: Sources): ModuleResolver {
  const constants = namespaceResolver(sources, { language: "ruby", separator: "::" });
  const gems = sources.matching(/\.gemspec$/).map(({ path }) => dirOf(path));
  const loadPathOf = memoized((dir: string) => [
    ...ancestorsOf(`${dir}/-`).flatMap((home) => LOAD_PATH.map((each) => joinPath(home, each))),
    ...gems.filter((gem) => !isWithin(gem, dir)).map((gem) => joinPath(gem, "lib")),
  ]);

  const required = (from: string, specifier: string): Resolution => {
    const isRelative = specifier.startsWith(".");
    const folders = isRelative ? [dirOf(from)] : loadPathOf(dirOf(from));
    const found = folders.map((dir) => joinPath(dir, specifier)).find((path) => sources.byPath.has(path));
    return found ? [found] : isRelative ? MISSING : EXTERNAL;
  };

  return {
    resolve: (from, specifier, names) =>
      specifier.endsWith(".rb") ? required(from, specifier) : constants.resolve(from, specifier, names),
  };
}
