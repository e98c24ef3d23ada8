// Finds the protected places that a declared path can reach, through `..`, links and globs.
import { type Dirent, readdirSync } from "node:fs";
import { dirname, join, normalize, relative } from "node:path";
import { DEFAULT_EXCLUDES } from "../../base/files/ignore-rules.ts";
import { realLocation, statusOf } from "../../base/io/safe-path.ts";
import { globMatcher, looksLikeGlob } from "../../hash/io/select.ts";
import { type Claim, contains, folded, type ProtectedFiles } from "../protection.ts";
import { readingsOf } from "../writes.ts";
import { placesOf, protectedRoots } from "./protected-files.ts";

/** A project's root, and the absolute paths that are protected with all that lies under them. */
export interface Zones {
  root: string;
  paths: string[];
}

/** The protected paths, where they lead, and where the links inside them lead. */
export function zonesOf(root: string, paths: readonly string[], snapshot: ProtectedFiles): Zones {
  const zones = new Set(protectedRoots(root, paths).flatMap(placesOf));
  for (const place of snapshot.flatMap(({ places }) => places)) {
    if (![...zones].some((zone) => contains(zone, place))) zones.add(place);
  }
  return { root, paths: [...zones] };
}

function entriesOf(dir: string): Dirent[] {
  try {
    return readdirSync(dir, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** The names in a folder that can lead to a zone: its folders and links, and those on the way to one, even if absent. */
function leadsFrom({ root, paths }: Zones, dir: string): Set<string> {
  const entries = contains(root, dir) ? entriesOf(dir) : [];
  const existing = entries.filter((entry) => !entry.isFile() && !DEFAULT_EXCLUDES.has(entry.name));
  const depth = dir === "/" ? 1 : dir.split("/").length;
  const onTheWay = paths.filter((zone) => contains(dir, zone)).flatMap((zone) => zone.split("/")[depth] ?? []);
  return new Set([...existing.map(({ name }) => name), ...onTheWay]);
}

async function follow(zones: Zones, path: string, globs: boolean, found: Map<string, Claim>): Promise<void> {
  const segments = path.split("/").filter((segment) => segment !== "" && segment !== ".");
  const seen = new Set<string>();
  const enter = async (dir: string, name: string, index: number): Promise<void> => {
    await reach(join(dir, name), index);
    await reach(realLocation(join(dir, name)), index);
  };
  const reach = async (at: string, index: number): Promise<void> => {
    if (seen.has(`${index} ${at}`)) return;
    seen.add(`${index} ${at}`);
    const rest = segments.slice(index);
    const [segment] = rest;
    if (!rest.every((each) => each === "**") && statusOf(at)?.isFile()) return;
    const wild = segment === undefined || (globs && looksLikeGlob(segment) && !statusOf(join(at, segment)));
    if (wild && !rest.includes("..") && zones.paths.some((zone) => contains(zone, at))) {
      const glob = statusOf(at)?.isFile() ? "" : rest.join("/");
      return void found.set(join(at, glob), { base: at, glob });
    }
    if (segment === "..") return reach(dirname(realLocation(at)), index + 1);
    if (!wild) return enter(realLocation(at), segment, index + 1);
    // A link is followed only through its target, so that a cycle ends.
    if (realLocation(at) !== at && !zones.paths.some((zone) => contains(at, zone))) return;
    if (segment === "**") await reach(at, index + 1);
    const deep = segment === undefined || segment === "**";
    const matches = deep ? () => true : await globMatcher(folded(segment));
    for (const name of leadsFrom(zones, at)) {
      if (matches(folded(name))) await enter(at, name, deep ? index : index + 1);
    }
  };
  await reach(path.startsWith("/") ? "/" : zones.root, 0);
}

/** The protected places that the declared paths or globs, and the literal paths, lie in or contain. */
export async function claimsOf(
  zones: Zones,
  declared: readonly string[],
  literal: readonly string[],
): Promise<Claim[]> {
  const found = new Map<string, Claim>();
  // The system resolves `link/..` from the link's target, and most libraries from its name.
  const bothWays = (paths: readonly string[]): Set<string> => new Set(paths.flatMap((each) => [each, normalize(each)]));
  for (const path of bothWays(declared.flatMap(readingsOf))) await follow(zones, path, true, found);
  for (const path of bothWays(literal)) await follow(zones, path, false, found);
  return [...found.values()];
}

/** A test of whether an absolute path is one that the claims allow to change. */
export async function coverOf(claims: readonly Claim[]): Promise<(path: string) => boolean> {
  const tests = await Promise.all(
    claims.map(async ({ base, glob }) => {
      const matchers =
        glob === "" ? [() => true] : [await globMatcher(folded(glob)), await globMatcher(`${folded(glob)}/**/*`)];
      return (path: string) =>
        contains(base, path) && matchers.some((matches) => matches(relative(folded(base), folded(path))));
    }),
  );
  return (path) => tests.some((test) => test(path));
}
