// `query route`: the handlers and pages that answer a request.
import { defineKind, matchLines } from "../kind.ts";
import type { RouteMatch } from "../routes.ts";

/** A route or page as one line. */
export function routeLine({ kind, method, url, file, line, params = {}, possible }: RouteMatch): string {
  const notes = [
    ...Object.entries(params).map(([name, value]) => `${name}=${value}`),
    ...(possible ? ["(possible: a part of the URL is known only at run time)"] : []),
  ];
  return [`${kind === "page" ? kind : method} ${url}`, line ? `${file}:${line}` : file, ...notes].join("  ");
}

/** The descriptor. */
export const route = defineKind({
  name: "route",
  usage: '"[METHOD] URL"',
  help: "the handler of a URL",
  topics: ["routes"],
  example: '"POST /api/links/42"',
  async answer(context, { text }) {
    const [map, { findRoutes, syntaxesOf }] = await Promise.all([context.map(), import("../routes.ts")]);
    return findRoutes(map, text, await syntaxesOf(map));
  },
  lines: (found) => matchLines(found, routeLine, "No route or page answers"),
});
