// Extracts and links files that are held in memory, with no cache and no child process.

import { splitProgram } from "../analysis/link/bodies.ts";
import { link } from "../analysis/link/link.ts";
import { byPath } from "../base/files/paths.ts";
import { asciiJson } from "../base/text.ts";
import type { Facts } from "../model/facts.ts";
import type { ProjectMap } from "../model/project-map.ts";
import { sourcesOf } from "../model/sources.ts";
import { resolveMap } from "../patch/resolve-map.ts";
import { extractFacts, extractProgram } from "./extract.ts";
import { languages } from "./list.ts";

/** A file's facts, with its program, which holds the literals of the source. A file that cannot be parsed yields a gap. */
export async function extract(path: string, bytes: Uint8Array): Promise<Facts> {
  return { ...(await extractFacts(path, bytes)), program: await extractProgram(path, bytes) };
}

/** The map of a project, given each file's path and what `extract` found in it. It has no recent files. */
export async function linkFacts(files: Iterable<readonly [path: string, facts: Facts]>): Promise<ProjectMap> {
  const given = new Map(files);
  const stored = [...given].map(([path, { outline, wiring }]) => ({
    path,
    hash: "",
    outline,
    wiring: asciiJson(wiring),
  }));
  const sources = sourcesOf(stored.sort(byPath), languages);
  const links = await link(sources, {
    get: (path) => splitProgram(given.get(path)?.program ?? []),
    load: async () => {},
    digest: () => "",
  });
  return { ...resolveMap({ sources, links }, []) };
}
