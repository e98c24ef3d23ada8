// A project's main folders: its top level, with each folder that holds much of it replaced by its subfolders.
import { dirOf, extensionOf } from "../../../base/files/paths.ts";
import { count } from "../../../base/text.ts";
import type { ProjectMap } from "../../../model/project-map.ts";
import { clipped, listedName, packed } from "../../../render/lists.ts";
import { buildTree, type Folder } from "../../../render/tree.ts";

const MOST_FOLDERS = 14;
const CONTENTS_WIDTH = 90;
/** A folder is opened if it holds more than this share of the files. */
const OPEN_SHARE = 0.4;
const ASSET = /\.(?:png|jpe?g|gif|webp|svg|ico|woff2?|ttf|mp[34]|pdf|json|po|ya?ml)$/i;

function filesIn({ files, folders }: Folder): string[] {
  return [...files, ...folders.flatMap(filesIn)];
}

/** How many of its files are not images, fonts, data or translations. */
function weightOf(folder: Folder): number {
  return filesIn(folder).filter((name) => !ASSET.test(name)).length;
}

function heaviestFirst(folders: readonly Folder[]): Folder[] {
  const weighed = folders.filter(({ name }) => !name.startsWith(".")).map((it) => [it, weightOf(it)] as const);
  return weighed.sort((a, b) => b[1] - a[1]).map(([folder]) => folder);
}

function mainFolders(tree: Folder): Folder[] {
  const whole = weightOf(tree);
  const within = (parent: Folder): Folder[] => heaviestFirst(parent.folders).flatMap(rowsFor);
  const rowsFor = (folder: Folder): Folder[] => {
    // One with many files or subfolders of its own says more as a single row.
    const isShell = folder.files.length < folder.total / 4 && folder.folders.length <= MOST_FOLDERS + 4;
    return isShell && weightOf(folder) > whole * OPEN_SHARE ? within(folder) : [folder];
  };
  return heaviestFirst(within(tree)).slice(0, MOST_FOLDERS);
}

function mainExtension(folder: Folder): string {
  const groups = [...Map.groupBy(filesIn(folder), extensionOf)];
  return groups.sort((a, b) => b[1].length - a[1].length)[0]?.[0] ?? "";
}

/** What a folder holds, by name: its main subfolders, then its files. */
function contentsOf({ folders, files }: Folder): string {
  const names = [...heaviestFirst(folders).map(({ name }) => `${name}/`), ...files.filter((it) => it[0] !== ".")];
  const [first = "", ...rest] = packed("", names.map(listedName), " ", CONTENTS_WIDTH);
  return clipped(first, CONTENTS_WIDTH + 1) + (rest.length > 0 ? " …" : "");
}

/** A row for each main folder, the largest first. The root has one if many of the files lie there. */
export function folderRows(map: ProjectMap): string[] {
  const tree = buildTree(map.files);
  const descriptions = new Map(map.config.packages.map(({ file, description }) => [dirOf(file), description]));
  const flat = tree.files.length > tree.total / 3 ? [{ ...tree, folders: [], total: tree.files.length }] : [];
  return [...flat, ...mainFolders(tree)].map((folder) => {
    const about = folder.path && descriptions.get(folder.path);
    const kind = folder.total > 10 ? mainExtension(folder) : "";
    const size = `${count(folder.total, "file")}${kind && `, mostly ${kind}`}`;
    return `${listedName(`${folder.path || "."}/`)}  ${size}: ${about ? clipped(about, CONTENTS_WIDTH) : contentsOf(folder)}`;
  });
}
