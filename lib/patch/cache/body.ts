// The whole cache file to a snapshot and back. It is one JSON object, cut into lines that can be parsed one by one.

import { Failure, quote } from "../../base/failure.ts";
import { differingRows, isProjectPath } from "../../base/files/paths.ts";
import { isSecret } from "../../base/files/secrets.ts";
import { isFolderEntry } from "../../base/files/skipped.ts";
import type { Outline } from "../../model/facts.ts";
import type { Languages } from "../../model/languages.ts";
import type { Edges, Links } from "../../model/links.ts";
import { changedInputs, type Input } from "../inputs.ts";
import { type Entry, type Snapshot, visibleSources } from "../snapshot.ts";
import { type CacheHeader, type CacheIndex, type FileRow, takeLine } from "./header.ts";
import { encodePieces, encodeRows, type Piece } from "./pieces.ts";
import { sectionPieces } from "./sections.ts";

/** The links, with the graph's files as their positions in `files`. */
export type StoredLinks = Omit<Links, "graph"> & {
  graph: [file: number, targets: number[], reexports?: number[], missing?: Edges["missing"]][];
};

const WIRING_OPENS = '"wiring":[\n';
const WIRING_CLOSES = "\n]}\n";

/** The last guard: whatever let it in, no secret file and no path out of the root is stored. */
function checkPaths({ entries, skipped }: Pick<Snapshot, "entries" | "skipped">): void {
  for (const { path } of [...entries, ...skipped.filter((each) => !isFolderEntry(each))]) {
    if (!isProjectPath(path))
      throw new Failure("unsafe_path", `The map would hold ${quote(path)}, which is outside the project.`);
    if (isSecret(path)) throw new Failure("secret_file", `The map would hold the secret file ${quote(path)}.`);
  }
}

/** The snapshot in a cache. It throws if the content is not what freshmap writes. */
export function decodeSnapshot({ files, skipped, lines: read }: CacheIndex, languages: Languages): Snapshot {
  const lines = read();
  const [{ outlines, links }, afterLinks] = takeLine<{ outlines: Outline[]; links: StoredLinks }>(
    lines.subarray(lines.indexOf(10) + 1),
  );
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

function storedGraph({ entries, links }: Snapshot): StoredLinks["graph"] {
  const positions = new Map<string, number>();
  for (const { path } of entries) positions.set(path, positions.size);
  const positionOf = (path: string): number => positions.get(path) ?? -1;
  return Array.from(links.graph, ([file, { targets, reexports, missing }]) =>
    reexports.length + missing.length === 0
      ? [positionOf(file), targets.map(positionOf)]
      : [positionOf(file), targets.map(positionOf), reexports.map(positionOf), missing],
  );
}

function fileRow({ path, hash, stamp, updatedAt }: Entry): FileRow {
  return [path, hash, stamp.size, stamp.mtime, stamp.ctime, stamp.inode, stamp.racy ? 1 : 0, updatedAt];
}

/** A stored cache of this release: its lines after the header, and the snapshot that they hold. */
export interface LastCache {
  lines: Buffer;
  snapshot: Snapshot;
}

/** What stands before each list of rows or pieces, and after the last. No row has these keys, and no string a bare quote. */
const BORDERS = [
  ',"files":[',
  '],\n"outlines":[',
  '],"links":{',
  '},\n"sections":{',
  `},\n${WIRING_OPENS}`,
  WIRING_CLOSES,
];

/** The bytes between the borders; none if the cache is not laid out that way. */
function listsIn(lines: Buffer): Buffer[] {
  const lists: Buffer[] = [];
  let start = 0;
  for (const border of BORDERS) {
    const end = border === WIRING_CLOSES ? lines.length - border.length : lines.indexOf(border, start);
    if (end < start) return [];
    lists.push(lines.subarray(start, end));
    start = end + border.length;
  }
  return lists.slice(1);
}

/** The bytes of a cache after its opening line, the header's first. Only what differs from the `last` one is encoded. */
export function encodeSnapshot(header: CacheHeader, snapshot: Snapshot, last?: LastCache): Buffer[] {
  const { entries, skipped, links } = snapshot;
  const earlier = last?.snapshot.entries ?? [];
  const restamped = differingRows(earlier, entries);
  // After a checkout, or in a new work tree, most of them differ only in their stamps.
  const rows = restamped.filter(
    ({ old, now }) =>
      !old || !now || (["hash", "updatedAt", "outline", "wiring"] as const).some((key) => old[key] !== now[key]),
  );
  checkPaths({ entries: rows.flatMap(({ now }) => now ?? []), skipped });
  const touched = last && rows.flatMap(({ old, now }) => [old ?? [], now ?? []].flat());
  const changes = touched && { inputs: changedInputs(last.snapshot, snapshot), entries: touched };
  const [oldFiles, oldOutlines, oldLinks, oldSections, oldWiring] = last ? listsIn(last.lines) : [];
  const lastRows = (bytes: Buffer | undefined, changes = rows) => bytes && { bytes, items: earlier, changes };
  const isSame = (...inputs: string[]): boolean => inputs.every((input) => !changes?.inputs.has(input as Input));
  const linkPieces = Object.entries(links).map(([name, value]): Piece => {
    if (name === "graph")
      return [isSame("links.graph", "paths", "skipped"), () => `"graph":${JSON.stringify(storedGraph(snapshot))}`];
    return [isSame(`links.${name}`), () => `"${name}":${JSON.stringify(value)}`];
  });
  const lists = [
    encodeRows(entries, (entry) => JSON.stringify(fileRow(entry)), ",\t", lastRows(oldFiles, restamped)),
    encodeRows(entries, ({ outline }) => JSON.stringify(outline), ",\t", lastRows(oldOutlines)),
    encodePieces(linkPieces, oldLinks),
    encodePieces(sectionPieces(snapshot, header.generated_at, changes), oldSections),
    encodeRows(entries, ({ wiring }) => wiring, ",\n", lastRows(oldWiring)),
  ];
  return [
    Buffer.from(`${JSON.stringify(header).slice(1, -1)},\n`),
    Buffer.from(`"skipped":${JSON.stringify(skipped)}`),
    ...BORDERS.flatMap((border, at) => [Buffer.from(border), ...(lists[at] ?? [])]),
  ];
}
