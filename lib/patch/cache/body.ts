// The whole cache file to a snapshot and back. It is one JSON object, cut into lines that can be parsed one by one.

import { Failure, quote } from "../../base/failure.ts";
import { differingRows, isProjectPath } from "../../base/files/paths.ts";
import { isSecret } from "../../base/files/secrets.ts";
import { isFolderEntry } from "../../base/files/skipped.ts";
import type { Outline } from "../../model/facts.ts";
import type { Languages } from "../../model/languages.ts";
import { changedInputs } from "../inputs.ts";
import { type Entry, type Snapshot, visibleSources } from "../snapshot.ts";
import type { CacheHeader, CacheIndex, FileRow } from "./header.ts";
import { decodeLinks, linkPieces } from "./links.ts";
import { encodePieces, encodeRows } from "./pieces.ts";
import { sectionPieces } from "./sections.ts";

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

/** What stands before each list of rows or pieces, and after the last. No row has these keys, and no string a bare quote. */
const BORDERS = [
  ',"files":[',
  '],\n"outlines":[',
  '],"links":{',
  '},\n"sections":{',
  `},\n${WIRING_OPENS}`,
  WIRING_CLOSES,
];

/** The bytes between the borders. It throws if the cache is not laid out that way. */
function listsIn(lines: Buffer): Buffer[] {
  const lists: Buffer[] = [];
  let start = 0;
  for (const border of BORDERS) {
    const end = border === WIRING_CLOSES ? lines.length - border.length : lines.indexOf(border, start);
    if (end < start) throw new RangeError("The cache lacks a list.");
    lists.push(lines.subarray(start, end));
    start = end + border.length;
  }
  return lists.slice(1);
}

/** The snapshot in a cache. It throws if the content is not what freshmap writes. */
export function decodeSnapshot({ files, skipped, lines }: CacheIndex, languages: Languages): Snapshot {
  const [, outlineRows, links = Buffer.of(), , wiringRows] = listsIn(lines());
  const outlines = JSON.parse(`[${outlineRows}]`) as Outline[];
  const wirings = `${wiringRows}`.split(",\n");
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
  return { entries, skipped, sources: visibleSources(entries, skipped, languages), links: decodeLinks(links, files) };
}

function fileRow({ path, hash, stamp, updatedAt }: Entry): FileRow {
  return [path, hash, stamp.size, stamp.mtime, stamp.ctime, stamp.inode, stamp.racy ? 1 : 0, updatedAt];
}

/** A stored cache of this release: its lines after the header, and the snapshot that they hold. */
export interface LastCache {
  lines: Buffer;
  snapshot: Snapshot;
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
  const changes = last && { inputs: changedInputs(last.snapshot, snapshot), paths: rows.map(({ path }) => path) };
  const [oldFiles, oldOutlines, oldLinks, oldSections, oldWiring] = last?.lines.length ? listsIn(last.lines) : [];
  const lastRows = (bytes: Buffer | undefined, changes = rows) => bytes && { bytes, items: earlier, changes };
  const lists = [
    encodeRows(entries, (entry) => JSON.stringify(fileRow(entry)), ",\t", lastRows(oldFiles, restamped)),
    encodeRows(entries, ({ outline }) => JSON.stringify(outline), ",\t", lastRows(oldOutlines)),
    encodePieces(linkPieces(links, entries, changes?.inputs), oldLinks),
    encodePieces(sectionPieces(snapshot, header.generated_at, changes), oldSections),
    encodeRows(entries, ({ wiring }) => wiring, ",\n", lastRows(oldWiring)),
  ];
  return [
    Buffer.from(`${JSON.stringify(header).slice(1, -1)},\n`),
    Buffer.from(`"skipped":${JSON.stringify(skipped)}`),
    ...BORDERS.flatMap((border, at) => [Buffer.from(border), ...(lists[at] ?? [])]),
  ];
}
