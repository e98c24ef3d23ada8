// Cargo.toml: a package or a workspace, its dependencies, and where its crates start.

import { tableOf } from "../../analysis/manifests/data-shapes.ts";
import { type Dependency, manifestFacts } from "../../analysis/manifests/manifest.ts";
import { tomlFacts } from "../../analysis/manifests/toml.ts";
import type { Export, Facts } from "../../model/facts.ts";
import { LIBRARY, LIBRARY_NAME, ROOT } from "./crates.ts";

type Table = Record<string, unknown>;

/** Each dependency with its settings: the package's own, those for a platform, and the workspace's. */
function declaredIn(toml: Table): [name: string, settings: Table, isDev: boolean][] {
  const holders = [toml.workspace, ...Object.values(tableOf(toml.target)), toml].map(tableOf);
  return ["dependencies", "dev-dependencies", "build-dependencies"].flatMap((section) =>
    holders
      .flatMap((holder) => Object.entries(tableOf(holder[section])))
      .map(([name, given]): [string, Table, boolean] => [
        name,
        typeof given === "string" ? { version: given } : tableOf(given),
        section !== "dependencies",
      ]),
  );
}

/** What the resolver needs. A dependency is exported under its name in code, if it has a folder. */
function exportsOf(toml: Table): Export[] {
  const named = (name: string, value: unknown): Export[] => (typeof value === "string" ? [[name, 0, value]] : []);
  const targets = [toml.bin, toml.example, toml.test, toml.bench].flatMap((list) => (Array.isArray(list) ? list : []));
  return [
    ...named(LIBRARY, tableOf(toml.lib).path),
    ...named(LIBRARY_NAME, tableOf(toml.lib).name),
    ...targets.flatMap((target) => named(ROOT, tableOf(target).path)),
    ...declaredIn(toml).flatMap(([name, { path }]) =>
      named(name.replaceAll("-", "_"), typeof path === "string" && `./${path}`),
    ),
  ];
}

function read(toml: Table): Facts {
  const { name, description } = tableOf(toml.package);
  const dependencies = declaredIn(toml)
    .map(
      ([name, { version, workspace }, isDev]): Dependency => [
        name,
        String(version ?? (workspace ? "workspace" : "")),
        isDev,
      ],
    )
    // A root that is a package too gives a version once, for the workspace.
    .sort(([, a], [, b]) => Number(b === "workspace") - Number(a === "workspace"));
  return { ...manifestFacts({ name, description, dependencies }), wiring: { exports: exportsOf(toml) } };
}

/** The facts of a Cargo.toml. */
export function cargoFacts(text: string): Facts {
  return tomlFacts(text, read);
}
