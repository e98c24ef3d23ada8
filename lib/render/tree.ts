// The directory tree: a line for each folder, with its whole path and its files, so that grep finds where a file is.
import { baseOf, dirOf } from "../base/files/paths.ts";
import { weaklyMemoized } from "../base/memoized.ts";
import { listedName, packed } from "./lists.ts";

/** A folder of the tree. */
export interface Folder {
  /** Its name; several, joined by `/`, for a chain of folders that hold nothing else. */
  name: string;
  path: string;
  files: string[];
  folders: Folder[];
  /** How many files it holds at any depth. */
  total: number;
}

function joinChains(folder: Folder): Folder {
  let current = folder;
  for (
    let only = current.folders[0];
    only && current.path !== "" && current.folders.length === 1 && current.files.length === 0;
    only = current.folders[0]
  ) {
    current = { ...only, name: `${current.name}/${only.name}` };
  }
  current.folders = current.folders.map(joinChains);
  current.total = current.folders.reduce((sum, { total }) => sum + total, current.files.length);
  return current;
}

/** The tree of some sorted paths. */
export function buildTree(paths: readonly string[]): Folder {
  const root: Folder = { name: ".", path: "", files: [], folders: [], total: 0 };
  const folders = new Map([["", root]]);
  const folderAt = (path: string): Folder => {
    let folder = folders.get(path);
    if (folder) return folder;
    folder = { name: baseOf(path), path, files: [], folders: [], total: 0 };
    folderAt(dirOf(path)).folders.push(folder);
    folders.set(path, folder);
    return folder;
  };
  for (const path of paths) folderAt(dirOf(path)).files.push(baseOf(path));
  return joinChains(root);
}

/** The whole tree's lines. A folder that holds a single file needs no line: the file joins those of the folder above. */
export const treeRows: (paths: readonly string[]) => string[] = weaklyMemoized((paths: readonly string[]) => {
  const rows: string[] = [];
  const add = ({ path, files, folders }: Folder): void => {
    const names = files.map(listedName);
    for (const { name, total, files } of folders) if (total === 1) names.push(listedName(`${name}/${files[0]}`));
    for (const row of packed(`${listedName(`${path || "."}/`)} `, names, " ")) rows.push(row);
    for (const inner of folders) if (inner.total > 1) add(inner);
  };
  add(buildTree(paths));
  return rows;
});
