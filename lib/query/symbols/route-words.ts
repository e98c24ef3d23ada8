// Finds routes by the words of a name such as `edit_admin_post` or `posts.show`, which frameworks make from their URLs.
import { memoized } from "../../base/memoized.ts";
import type { Route } from "../../model/project-map.ts";

/** The words of a text, spelt so that a noun equals its plural. */
function wordsOf(text: string): string[] {
  const words = text.match(/[A-Z]?[a-z\d]+/g) ?? [];
  return words.map((word) => word.toLowerCase().replace(/(?:i?e?s|[ey])+$/, ""));
}

/** Returns the function that gives the routes whose URL or handler has all of a name's words, and whose URL has fewest others. */
export function routesByWords(routes: readonly Route[]): (name: string) => Route[] {
  const described = memoized(({ url, handled_by }: Route) => {
    const inUrl = wordsOf(url === "/" ? "root" : url.replace(/[:*]\w+|\{[^}]*\}/g, ""));
    return { inUrl, all: new Set([...inUrl, ...wordsOf(handled_by?.name ?? "")]) };
  });
  return memoized((name: string) => {
    const asked = wordsOf(name);
    const fitting = routes.filter((route) => asked.every((word) => described(route).all.has(word)));
    const byExtra = Map.groupBy(
      fitting,
      (route) => described(route).inUrl.filter((word) => !asked.includes(word)).length,
    );
    return byExtra.get(Math.min(...byExtra.keys())) ?? [];
  });
}
