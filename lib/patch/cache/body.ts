// The whole cache file to a snapshot and back. It is one JSON object, cut into lines that can be parsed one by one.

import { Failure, quote } from "../../base/failure.ts";
import { isProjectPath } from "../../base/files/paths.ts";
import { isSecret } from "../../base/files/secrets.ts";
import { isFolderEntry } from "../../base/files/skipped.ts";
import type { Outline } from "../../model/facts.ts";
import type { Languages } from "../../model/languages.ts";
import type { Edges, Links } from "../../model/links.ts";
import type { Input } from "../inputs.ts";
import { type Entry, type Snapshot, visibleSources } from "../snapshot.ts";
import { type CacheHeader, type CacheIndex, type FileRow, takeLine } from "./header.ts";
import { sectionsOf } from "./sections.ts";

/** The links, with the graph's files as their positions in `files`. */
export type StoredLinks = Omit<Links, "graph"> & {
  graph: [file: number, targets: number[], reexports?: number[], missing?: Edges["missing"]][];
};

const WIRING_OPENS = '"wiring":[\n';
const WIRING_CLOSES = "\n]}\n";

/** The last guard: whatever let it in, no secret file and no path out of the root is loaded or stored. */
function checkPaths({ entries, skipped }: Pick<Snapshot, "entries" | "skipped">): void {
  for (const { path } of [...entries, ...skipped.filter((each) => !isFolderEntry(each))]) {
    if (!isProjectPath(path))
      throw new Failure("unsafe_path", `The map would hold ${quote(path)}, which is outside the project.`);
    if (isSecret(path)) throw new Failure("secret_file", `The map would hold the secret file ${quote(path)}.`);
  }
}

/** The snapshot in a cache. It throws if the content is not what freshmap writes. */
export function decodeSnapshot({ header, files, skipped, rest }: CacheIndex, languages: Languages): Snapshot {
  const [{ outlines, links }, afterLinks] = takeLine<{ outlines: Outline[]; links: StoredLinks }>(rest);
  const start = afterLinks.indexOf(10) + 1 + WIRING_OPENS.length;
  const wirings = afterLinks.toString("utf8", start, afterLinks.length - WIRING_CLOSES.length).split(",\n");
  const need = <Item>(item: Item | undefined): Item => {
    if (item === undefined) throw new RangeError("The cache's lists do not match.");
    return item;
  };
  const entries = files.map(
    ({ path, hash, stamp, updatedAt }, at): Entry => ({
      path,
      hash,
      stamp,
      updatedAt,
      outline: need(outlines[at]),
      wiring: need(wirings[at]),
    }),
  );
  // Early releases knew fewer secret files. `migrated` takes those out.
  if (typeof header.extractor !== "number") checkPaths({ entries, skipped });
  const pathAt = (at: number): string => need(files[at]).path;
  const graph = new Map<string, Edges>();
  for (const row of links.graph)
    graph.set(pathAt(row[0]), {
      targets: row[1].map(pathAt),
      reexports: row[2]?.map(pathAt) ?? [],
      missing: row[3] ?? [],
    });
  return { entries, skipped, sources: visibleSources(entries, skipped, languages), links: { ...links, graph } };
}

/** Some fields as a line of the cache. */
function lineOf(fields: object): Buffer[] {
  return [Buffer.from(JSON.stringify(fields)).subarray(1, -1), Buffer.from(",\n")];
}

function storedLinks(snapshot: Snapshot): StoredLinks {
  const positions = new Map<string, number>();
  for (const { path } of snapshot.entries) positions.set(path, positions.size);
  const positionOf = (path: string): number => positions.get(path) ?? -1;
  const links: StoredLinks = { ...snapshot.links, graph: [] };
  for (const [file, { targets, reexports, missing }] of snapshot.links.graph) {
    const plain = reexports.length + missing.length === 0;
    links.graph.push(
      plain
        ? [positionOf(file), targets.map(positionOf)]
        : [positionOf(file), targets.map(positionOf), reexports.map(positionOf), missing],
    );
  }
  return links;
}

/** A stored cache, and the inputs in which a snapshot differs from it. */
export interface LastCache {
  index: CacheIndex;
  changed: ReadonlySet<Input>;
}

/** The line of outlines and links. Either half is copied from the last cache if it is the same. */
function linkedLine(snapshot: Snapshot, last: LastCache | undefined): Buffer[] {
  const line = last?.index.rest.subarray(0, last.index.rest.indexOf(10) + 1);
  // No outline has these keys, and no string holds a bare quote.
  const cut = line?.indexOf('],"links":{"graph":') ?? -1;
  const isSame = (prefix: string): boolean =>
    cut >= 0 &&
    ![...(last?.changed ?? [])].some((each) => each === "paths" || each === "skipped" || each.startsWith(prefix));
  const outlines = () => Buffer.from(`"outlines":${JSON.stringify(snapshot.entries.map(({ outline }) => outline))},`);
  return [
    line && isSame("outline.") ? line.subarray(0, cut + 2) : outlines(),
    ...(line && isSame("links.") ? [line.subarray(cut + 2)] : lineOf({ links: storedLinks(snapshot) })),
  ];
}

/** The bytes of a cache after its opening line. */
export function encodeSnapshot(header: CacheHeader, snapshot: Snapshot, last?: LastCache): Buffer[] {
  // The same paths were checked when they were decoded.
  if (!last || last.changed.has("paths") || last.changed.has("skipped")) checkPaths(snapshot);
  const { entries, skipped } = snapshot;
  const files = entries.map(
    ({ path, hash, stamp, updatedAt }): FileRow => [
      path,
      hash,
      stamp.size,
      stamp.mtime,
      stamp.ctime,
      stamp.inode,
      stamp.racy ? 1 : 0,
      updatedAt,
    ],
  );
  const wiring = entries.map((entry) => entry.wiring).join(",\n");
  return [
    ...lineOf(header),
    ...lineOf({ skipped, files }),
    ...linkedLine(snapshot, last),
    ...lineOf({ sections: sectionsOf(snapshot, header.generated_at) }),
    ...[WIRING_OPENS, wiring, WIRING_CLOSES].map((text) => Buffer.from(text)),
  ];
}
