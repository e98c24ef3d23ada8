// The routes that name a handler which is not there.
import { baseOf, dirOf } from "../../base/files/paths.ts";
import { languageOf } from "../../languages/list.ts";
import type { CodeRef, Route } from "../../model/project-map.ts";
import { looseName } from "../../query/near.ts";
import { anchorOf } from "../../query/symbols/handlers.ts";
import { membersOf } from "../../query/symbols/members.ts";
import { isType } from "../../query/symbols/table.ts";
import { instanceOf } from "../../query/symbols/values.ts";
import { type Comparison, has, isWhole, type Version } from "../comparison.ts";
import type { Problem } from "../finding.ts";
import { counterparts } from "../symbols/losses.ts";
import { standsForAnother } from "../symbols/ownership.ts";
import { successorOf } from "../symbols/successor.ts";
import { labelOf, routeChanges } from "./changes.ts";

/** Whether a class that lacks an action has a template for it, which some frameworks then render. */
function hasTemplate({ sources }: Version, { name, file }: CodeRef, route: Route): boolean {
  const isAction = (path: string): boolean =>
    baseOf(path).startsWith(`${name.split(".").at(-1)}.`) &&
    languageOf(path) === undefined &&
    looseName(baseOf(file)).startsWith(looseName(baseOf(dirOf(path))));
  return file !== route.file && sources.files.some(({ path }) => isAction(path));
}

/** The routes that a change has left without their handlers. */
export function lostHandlers(comparison: Comparison): Problem[] {
  const { before, after, changed } = comparison;
  return routeChanges(comparison).kept.flatMap(([{ handled_by: old }, route]): Problem[] => {
    const now = route.handled_by;
    if (!old?.defined || !now || now.defined || !changed.has(old.file) || !isWhole(comparison, old.file)) return [];
    const [handler] = anchorOf(before.uses, old).symbols;
    if (!handler || !now.name.endsWith(handler.definition.name) || hasTemplate(after, now, route)) return [];
    const isThere = counterparts(after.uses.resolver.file(old.file), handler).length > 0;
    const successor = successorOf(comparison, handler);
    if (isThere || (has(after, old.file) && successor?.how === "moved")) return [];
    const hint =
      successor && successor.how !== "moved" ? ` Did it become \`${successor.symbol.definition.name}\`?` : "";
    const message = has(after, old.file)
      ? `\`${labelOf(route)}\` is handled by \`${old.name}\`, which is gone from ${old.file}.${hint}`
      : `The routes here are handled in ${old.file}, which is gone.`;
    // The route may now name a library's handler.
    const isRewritten =
      changed.has(route.file) &&
      !before.read(route.file).includes(after.read(route.file).split("\n")[route.line - 1] ?? "");
    return [
      {
        file: route.file,
        line: route.line,
        message,
        cause: old,
        guess: isRewritten || standsForAnother(before, handler),
      },
    ];
  });
}

/** The routes whose handler is named as a member of one of the project's classes, which lacks it. */
export function absentHandlers(version: Version): Problem[] {
  const { resolver } = version.uses;
  const absent = version.map().routes.filter((route) => {
    const { handled_by: handler } = route;
    const [member, holder] = handler?.name.split(/\.|::/).reverse() ?? [];
    if (!handler || handler.defined || !member || !holder) return false;
    const types = resolver.named(holder).filter(isType);
    const lacks = types.every((type) =>
      membersOf(resolver, instanceOf(type), member).every((each) => typeof each === "number"),
    );
    // A library's class that the project extends may have the action.
    const isOwn = types.every(
      ({ definition }) => !/[<:(]\s*\w+(?:::|\.)|\bextends\s+(?!Controller\b)/.test(definition.signature),
    );
    return types.length > 0 && lacks && isOwn && !hasTemplate(version, handler, route);
  });
  return [...Map.groupBy(absent, ({ file, line }) => `${file}:${line}`).values()].flatMap((routes) => {
    const names = [...new Set(routes.map(({ handled_by }) => `\`${handled_by?.name}\``))];
    return routes
      .slice(0, 1)
      .map(({ file, line }) => ({ file, line, message: `No code was found for ${names.join(", ")}.` }));
  });
}
