// The access of a stored map's routes, for the HTML page.
import { Failure } from "../../base/failure.ts";
import type { Project } from "../../base/io/project.ts";
import type { Route } from "../../model/project-map.ts";
import { mapOf, type Snapshot } from "../../patch/snapshot.ts";
import { accessFinder } from "../access/access.ts";
import { hasStore } from "../index/io/store.ts";
import { sourcesFor } from "./context.ts";

/** Returns undefined if no query has built the index, or if a file that decides an access has changed since the snapshot. */
export async function storedAccess(
  project: Project,
  snapshot: Snapshot,
  lockTimeout: number | undefined,
): Promise<((route: Route) => string) | undefined> {
  const map = mapOf(snapshot);
  if (map.routes.length === 0 || !hasStore(project, "symbols")) return undefined;
  let isCurrent = true;
  const onChanged = (): void => {
    isCurrent = false;
  };
  const stored = { files: snapshot.entries, data: snapshot, snapshot: async () => snapshot };
  try {
    const all = await sourcesFor(project, stored, { lockTimeout, onChanged }).inspect(async (inspected) => {
      const accessOf = await accessFinder(inspected, "brief");
      return new Map(map.routes.map((route) => [keyOf(route), accessOf(route).access]));
    });
    return isCurrent ? (route) => all.get(keyOf(route)) ?? "" : undefined;
  } catch (error) {
    // The page needs no access, and `render` works without the source.
    if (error instanceof Failure) return undefined;
    throw error;
  }
}

function keyOf({ method, url, file, line }: Route): string {
  return `${method} ${url} ${file}:${line}`;
}
