// go.mod: the module's path and its direct requirements.

import { type Dependency, manifestFacts } from "../../analysis/manifests/manifest.ts";
import { type Facts, gapFacts } from "../../model/facts.ts";

/** The facts of a go.mod. */
export function goModFacts(text: string): Facts {
  const dependencies: Dependency[] = [];
  let name: string | undefined;
  let block: string | undefined;
  for (const line of text.split("\n")) {
    const words = line.replace(/\/\/.*/, "").match(/[()]|[^\s()"]+/g) ?? [];
    const [directive, path, version] = block ? [block, ...words] : words;
    if (path === "(" || path === ")") block = path === "(" && version !== ")" ? directive : undefined;
    else if (directive === "module") name ??= path;
    else if (directive === "require" && path && version && !/\/\/\s*indirect/.test(line))
      dependencies.push([path, version]);
  }
  return name === undefined ? gapFacts("not parsed: it names no module") : manifestFacts({ name, dependencies });
}
