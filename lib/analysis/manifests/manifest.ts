// A manifest of any language as a row of the map.
import { maskPhrase } from "../../base/mask.ts";
import type { Facts } from "../../model/facts.ts";
import { textTable } from "./data-shapes.ts";

/** A dependency, its version ("" if the manifest gives none), and whether only development or tests need it. */
export type Dependency = [name: string, version: string, isDev?: boolean];

/** What a manifest says, as its parser gave it. */
export interface Manifest {
  name: unknown;
  description?: unknown;
  scripts?: unknown;
  dependencies: readonly Dependency[];
}

/** A name or a description as one line, or null if the manifest has none. */
export function oneLine(value: unknown): string | null {
  return (typeof value === "string" && maskPhrase(value.replace(/\s+/g, " ").trim())) || null;
}

/** The facts of a manifest. Passwords and tokens in its scripts and addresses are left out. */
export function manifestFacts({ name, description, scripts, dependencies }: Manifest): Facts {
  const table = (wanted: boolean): Record<string, string> =>
    textTable(Object.fromEntries(dependencies.filter(([, , isDev = false]) => isDev === wanted)));
  const manifest = {
    name: oneLine(name),
    description: oneLine(description),
    scripts: textTable(scripts),
    dependencies: table(false),
    devDependencies: table(true),
    peerDependencies: {},
  };
  return { outline: { package: manifest }, wiring: {} };
}
