// The rows of a file that a framework serves: its page, its handlers or its server actions.

import type { ExportReader } from "../../../../analysis/resolve/exports.ts";
import type { FileRoute, Served } from "../../../../model/links.ts";
import { type EntryPoint, type Findings, handled, type Route } from "../../../../model/project-map.ts";
import { HTTP_METHODS } from "../../../../model/routing-names.ts";
import { exportedCode, exportRef } from "./exported-code.ts";

/** The directive that makes a function a server action. At the top of a module, it makes every export one. */
export const USE_SERVER = "use server";

function routeOf(reader: ExportReader, route: FileRoute, method: string, name = "default"): Route {
  const { framework, file, url, guards } = route;
  const line = reader.exportsOf(file).named(name)?.line ?? 1;
  return { method, url, file, line, framework, ...exportedCode(reader, file, name, guards) };
}

/** An `export *` that cannot be followed is a gap. */
function readMethods(reader: ExportReader, route: FileRoute, found: Findings): void {
  const { file } = route;
  const { names, unfollowed } = reader.exportsOf(file);
  for (const { specifier, line } of unfollowed) {
    found.gaps.push({
      file,
      line,
      reason: `export * from ${JSON.stringify(specifier)} cannot be followed: its handlers are not listed`,
    });
  }
  for (const method of HTTP_METHODS) if (names.has(method)) found.routes.push(routeOf(reader, route, method, method));
}

function exportedActions(reader: ExportReader, file: string, framework: string): EntryPoint[] {
  const { types = [], symbols = [] } = reader.sources.byPath.get(file)?.outline ?? {};
  const isType = (name: string): boolean =>
    types.some(([type]) => type === name) && !symbols.some(([each]) => each === name);
  return [...reader.exportsOf(file).names].flatMap(([exported, { line }]): EntryPoint[] => {
    const code = exportedCode(reader, file, exported);
    const name = exported === "default" ? (code.handled_by?.name ?? exported) : exported;
    return isType(exported) ? [] : [{ kind: "action", name, file, line, framework, ...code }];
  });
}

function actionsOf(reader: ExportReader, file: string, framework: string): EntryPoint[] {
  const marked = (reader.sources.byPath.get(file)?.outline.directives ?? []).filter(([text]) => text === USE_SERVER);
  const exported = marked.some(([, name]) => name === "") ? exportedActions(reader, file, framework) : [];
  const inline = marked.filter(([, name]) => name !== "" && !exported.some((each) => each.name === name));
  return [
    ...exported,
    ...inline.map(([, name, line]): EntryPoint => {
      return { kind: "action", name, file, line, framework, handled_by: { name, file, line, defined: true } };
    }),
  ];
}

/** Adds a served file's rows. */
export function readServed(reader: ExportReader, served: Served, found: Findings): void {
  const { file, framework } = served;
  if (served.as === "actions") found.entry_points.push(...actionsOf(reader, file, framework));
  else if (served.as === "page")
    found.pages.push({ url: served.url, file, framework, ...handled(exportRef(reader, file), served.guards) });
  else if (served.as === "handler") found.routes.push(routeOf(reader, served, served.method, served.name));
  else if (served.as === "methods") readMethods(reader, served, found);
  else
    for (const method of reader.sources.wiringOf(file).methods ?? ["ALL"])
      found.routes.push(routeOf(reader, served, method));
}
