// `query explain`: where each part of a route's URL, and each of its guards, comes from.
import type { Access } from "../../model/access.ts";
import type { GuardRow } from "../access/access.ts";
import { capped, defineKind, type Found, matchLines, projectOf, titled } from "../kind.ts";
import type { RouteMatch } from "../routes.ts";
import type { Origin } from "../url-origins.ts";
import { guardText, routeLine } from "./route.ts";

/** A guard, with what it does to an anonymous caller. */
type ExplainedGuard = GuardRow & { access: Access; reason: string };

type Explained = RouteMatch & { parts: Origin[]; access: Access; guards: ExplainedGuard[] };

const EXPLAINED = 5;
const NOTES: Record<Origin["from"], string> = {
  code: "",
  path: "  (the file's path)",
  computed: "  (no string spells it)",
  setting: "  (possible: a setting that has this text)",
};

function explainedLines(match: Explained): string[] {
  const { parts, guards, access, handled_by } = match;
  const width = Math.max(...parts.map(({ text }) => text.length));
  const partLine = ({ text, file, line, from }: Origin): string =>
    `${text.padEnd(width)}  ${file}:${line}${NOTES[from]}`;
  const guardLine = (guard: ExplainedGuard): string =>
    `${guardText(guard)}  ${guard.file}:${guard.line}${guard.access === "public" ? "" : `  ${guard.reason}`}`.trim();
  return titled(routeLine(match), [
    ...titled("url:", parts.map(partLine)),
    ...(guards.length > 0 ? titled("guards:", guards.map(guardLine)) : ["guards: none"]),
    ...(handled_by ? [`handler: ${handled_by.name}  ${handled_by.file}:${handled_by.line}`] : []),
    `access: ${access}`,
  ]);
}

/** The descriptor. */
export const explain = defineKind({
  name: "explain",
  usage: '"[METHOD] URL"',
  help: "the line behind each part of a route's URL, and each guard",
  unseen: "Routes that packages add, static files, redirects, rewrites and proxies are not read.",
  topics: ["routes"],
  matchesAreWhole: true,
  async answer(context, { text, limit }): Promise<Found<Explained, RouteMatch>> {
    const [map, { findRoutes, syntaxesOf }] = await Promise.all([context.map(), import("../routes.ts")]);
    const { matches, near } = findRoutes(map, text, await syntaxesOf(map));
    if (matches.length === 0) return { matches: [], near };
    const project = projectOf(context);
    const [{ accessFinder }, { originFinder }] = await Promise.all([
      import("../access/access.ts"),
      import("../url-origins.ts"),
    ]);
    const evaluated = await project.routesWithParts();
    return project.inspect(async (inspected) => {
      const accessOf = await accessFinder(inspected);
      const originsOf = originFinder(accessOf.code, evaluated);
      const explained = matches.slice(0, limit).map((match) => {
        const { access, checks } = accessOf(match);
        // The handler is a guard only where it checks the caller itself.
        const guards = checks
          .filter((check) => check.guard || check.access !== "public")
          .map(({ name, arguments: given, file, line, access, reason }) => ({
            name,
            arguments: given,
            file,
            line,
            access,
            reason,
          }));
        return { ...match, parts: originsOf(match), guards, access };
      });
      const files = explained.flatMap(({ file, parts, guards }) => [
        file,
        ...[...parts, ...guards].map((each) => each.file),
      ]);
      return { matches: explained, near, total: matches.length, subject: near.length > 0 ? undefined : { files } };
    });
  },
  lines(found) {
    if (found.total === 0) return matchLines<RouteMatch>(found, routeLine, "No route or page answers");
    const rest = found.matches.slice(EXPLAINED).map(routeLine);
    const left = found.total - Math.min(EXPLAINED, found.matches.length);
    return [...found.matches.slice(0, EXPLAINED).flatMap(explainedLines), ...capped(rest, left)];
  },
});
