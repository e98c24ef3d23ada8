// Finds the file that a build tool imports for a name or a component which the code only uses.

import { exportTables } from "../../../analysis/resolve/exports.ts";
import { isSurelyTest } from "../../../analysis/test-files.ts";
import { baseOf, dirOf } from "../../../base/files/paths.ts";
import { memoized } from "../../../base/memoized.ts";
import type { AutoImports } from "../../../model/facts.ts";
import type { ModuleResolver } from "../../../model/modules.ts";
import type { Sources } from "../../../model/sources.ts";
import { pascalCase } from "../specifiers.ts";
import { placeIn, type Tool } from "./build-configs.ts";
import { filesMatching, splitGlob } from "./globs.ts";

/** Which of a tool's tables a name is looked up in. */
export type Table = keyof Pick<AutoImports, "names" | "server" | "components">;

type Row = [name: string, file: string];

const SCRIPT = /\.[cm]?[jt]sx?$/;
const COMPONENT = /(?:\.(?:client|server|global|island))*\.(?:vue|[jt]sx?)$/;

function wordsOf(name: string): string[] {
  return pascalCase(name).split(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/);
}

/** `base/form/FormInput` is `BaseFormInput`: the folders, up to where the file's name repeats them, and then that name. */
function componentName(folders: string[], name: string): string {
  const own = pascalCase(name);
  const repeated = folders.findIndex((_, at) => {
    const rest = folders.slice(at).flatMap(wordsOf).join(" ").toLowerCase();
    return `${wordsOf(own).join(" ").toLowerCase()} `.startsWith(`${rest} `);
  });
  return (
    folders
      .slice(0, repeated < 0 ? undefined : repeated)
      .map(pascalCase)
      .join("") + own
  );
}

function componentsIn(sources: Sources, dir: string, prefix: string, byPath: boolean): Row[] {
  return sources.under(dir).flatMap(({ path }): Row[] => {
    if (!COMPONENT.test(path) || isSurelyTest(path) || path.endsWith(".d.ts")) return [];
    const segments = path
      .slice(dir.length + 1)
      .replace(COMPONENT, "")
      .split("/");
    const named = segments.filter(
      (each, at) => !/^\(.*\)$/.test(each) && (each !== "index" || at < segments.length - 1),
    );
    const own = named.pop() ?? "";
    const name = componentName([prefix, ...(byPath ? named : [])].filter(Boolean), own);
    return [name, `Lazy${name}`].map((each) => [each.toLowerCase(), path]);
  });
}

/** Returns the function that gives the files of a name, from the first of some tools that has it. */
export function autoImporter(
  sources: Sources,
  resolve: ModuleResolver["resolve"],
): (tools: readonly Tool[], table: Table, name: string) => string[] | undefined {
  const exportsOf = exportTables({ wiringOf: sources.surfaceOf }, { resolve });

  /** A folder stands for the files at its top, and for the index files one level down. */
  const scriptsAt = (path: string): string[] => {
    const [dir, glob] = splitGlob(path);
    const isFolder = !SCRIPT.test(path) && !/[*{]/.test(path);
    const files = isFolder ? filesMatching(sources, path, "{*,*/index.*}") : filesMatching(sources, dir, glob);
    return files?.filter((file) => SCRIPT.test(file) && !isSurelyTest(file)) ?? [];
  };
  const namesIn = (file: string): Row[] =>
    [...exportsOf(file).names].map(([name, exported]) => {
      if (name !== "default") return [name, exported.file];
      const stem = baseOf(file).replace(SCRIPT, "");
      return [
        pascalCase(stem === "index" ? baseOf(dirOf(file)) : stem).replace(/^./, (first) => first.toLowerCase()),
        file,
      ];
    });
  const rowsOf = (tool: Tool, settings: AutoImports, table: Table): Row[] =>
    table === "components"
      ? (settings.components ?? []).flatMap(([dir, ...naming]) => componentsIn(sources, placeIn(tool, dir), ...naming))
      : (settings[table] ?? []).flatMap((path) => scriptsAt(placeIn(tool, path))).flatMap(namesIn);

  const tablesOf = memoized((tool: Tool) =>
    memoized((table: Table) => {
      const files = new Map<string, string[]>();
      // An app's own file hides a layer's. Within one, a component may have a client's and a server's file.
      for (const settings of tool.autoImports ?? []) {
        for (const [name, rows] of Map.groupBy(rowsOf(tool, settings, table), ([each]) => each))
          if (!files.has(name)) files.set(name, [...new Set(rows.map(([, file]) => file))]);
      }
      return files;
    }),
  );
  return (tools, table, name) => {
    const key = table === "components" ? name.toLowerCase() : name;
    return tools.map((tool) => tablesOf(tool)(table).get(key)).find(Boolean);
  };
}
