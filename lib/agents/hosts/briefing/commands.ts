// How a project is run and tested: the scripts that it declares, and the usual commands of its build tools.

import { baseOf, dirOf } from "../../../base/files/paths.ts";
import { isTestCode, LANGUAGES, languages } from "../../../languages/list.ts";
import type { BuildFolder, BuildTool } from "../../../model/build-tools.ts";
import type { Package, ProjectMap } from "../../../model/project-map.ts";
import { clipped, listedName } from "../../../render/lists.ts";
import { packagesBySize } from "../../../render/packages.ts";

const EVERYDAY = ["dev", "start", "test", "lint", "typecheck", "build"];
const TEST_VARIANT = /^test[:-](?:unit|integration|e2e)$/;

const TOOLS: readonly BuildTool[] = [
  ...LANGUAGES.flatMap(({ buildTools = [] }) => buildTools),
  { file: /^(?:docker-)?compose\.ya?ml$/, commands: () => ["docker compose up"] },
];

/** The everyday scripts as commands. That of `test` is shown too, so that one test file can be run alone. */
function scriptCommands(runner: string, scripts: BuildFolder["scripts"]): string[] {
  const variants = Object.keys(scripts).filter((name) => TEST_VARIANT.test(name));
  const names = [...EVERYDAY.filter((name) => name in scripts), ...variants];
  return names.map((name) => `${runner} ${name}${name === "test" ? ` (${clipped(scripts[name] ?? "", 60)})` : ""}`);
}

const toolOf = (path: string): BuildTool | undefined => TOOLS.find(({ file }) => file.test(baseOf(path)));

function commandsIn(folder: BuildFolder, tool: BuildTool | undefined): string[] {
  const runner = tool?.scriptRunner?.(folder);
  return [...(runner ? scriptCommands(runner, folder.scripts) : []), ...(tool?.commands?.(folder) ?? [])];
}

function folderOf(file: string, files: ReadonlySet<string>, manifest: Package | undefined): BuildFolder {
  const has = (name: string, dir = dirOf(file)): boolean =>
    dir === "" ? files.has(name) : files.has(`${dir}/${name}`) || has(name, dirOf(dir));
  const needed = { ...manifest?.dependencies, ...manifest?.devDependencies };
  return { has, uses: (name) => name in needed, scripts: manifest?.scripts ?? {} };
}

/** A row for each folder with a build file: the root, then the largest packages. A tool that covers a folder above is left out. */
export function commandRows(map: ProjectMap): string[] {
  const files = new Set(map.files);
  const packages = new Map(packagesBySize({ ...map, kinds: languages }).map((each) => [each.file, each]));
  const size = (file: string): number => (file.includes("/") ? (packages.get(file)?.size ?? 0) : Number.MAX_VALUE);
  const buildFiles = map.files.filter((file) => toolOf(file) && !isTestCode(file));
  const found = new Map<string, Set<string>>();
  for (const file of buildFiles.sort((a, b) => size(b) - size(a))) {
    const commands = commandsIn(folderOf(file, files, packages.get(file)), toolOf(file));
    const known = found.get(dirOf(file)) ?? new Set<string>();
    const added = commands.filter((command) => !found.get("")?.has(command));
    if (added.length > 0) found.set(dirOf(file), new Set([...known, ...added]));
  }
  return [...found].map(([dir, commands]) => `${listedName(`${dir || "."}/`)}  ${[...commands].join(", ")}`);
}
