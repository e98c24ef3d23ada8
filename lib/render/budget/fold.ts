// Folds a tree of paths to fit a length: the heaviest folders are opened first, and the others show only a count.
import { childOf } from "../../base/files/paths.ts";
import { compareText } from "../../base/text.ts";
import { listedName } from "../lists.ts";
import { buildTree, type Folder } from "../tree.ts";

/** How a tree is folded. */
export interface FoldOptions {
  /** How much a file matters. Without it, all matter alike and none is named. */
  weigh?: (path: string) => number;
  /** What is shown for the top, and before every other folder's path. */
  top: "./" | "/";
}

/** Something that can be named in its folder's row. */
interface Item {
  parent: Folder;
  text: string;
  /** How many files it counts. */
  total: number;
  isFile: boolean;
  priority: number;
}

// A folder one level down must be this much heavier to be named as soon, which keeps the view broad.
const DEPTH_DISCOUNT = 1.8;
const SMALLEST_GROUP = 2;

function itemsOf(root: Folder, weigh: FoldOptions["weigh"]): Item[] {
  const items: Item[] = [];
  const visit = (parent: Folder, depth: number): number => {
    const inside = [
      ...parent.folders.map((folder) => ({
        text: `${listedName(`${folder.name}/`)} ${folder.total}`,
        total: folder.total,
        isFile: false,
        weight: visit(folder, depth + 1),
      })),
      ...parent.files.map((name) => ({
        text: listedName(name),
        total: 1,
        isFile: true,
        weight: weigh?.(childOf(parent.path, name)) ?? 1,
      })),
    ];
    const sum = inside.reduce((all, { weight }) => all + weight, 0);
    for (const { weight, ...item } of inside) {
      if (!weigh && (item.isFile || item.total < SMALLEST_GROUP)) continue;
      // The parent's weight counts too: one more name in a row that is open costs less than a new row.
      const worth = (weight ** 0.7 * sum ** 0.3) / DEPTH_DISCOUNT ** depth;
      items.push({ ...item, parent, priority: depth === 0 && !item.isFile ? sum + worth : worth });
    }
    return sum;
  };
  visit(root, 0);
  return items.sort((a, b) => b.priority - a.priority);
}

/** A folded tree's rows, such as `src/ lib/ 120, ui/ 80, main.ts, +7`, and how many files they name. */
export type Folded = { rows: string[]; named: number };

/** Returns the function that folds the paths into about so many characters. */
export function folding(paths: readonly string[], { weigh, top }: FoldOptions): (characters: number) => Folded {
  const items = itemsOf(buildTree(paths), weigh);
  const headOf = ({ path }: Folder): string => listedName(path === "" ? top : `${top === "/" ? top : ""}${path}/`);
  return (characters) => {
    const opened = new Map<Folder, Item[]>();
    // A row that names one folder of several says too little for its length.
    const isShown = ({ total }: Folder, shown: readonly Item[]): boolean =>
      shown.length > 1 || shown[0]?.total === total;
    const lengthOf = (folder: Folder, shown: readonly Item[]): number =>
      isShown(folder, shown) ? shown.reduce((sum, { text }) => sum + text.length + 2, folder.path.length + 8) : 0;
    let left = characters;
    for (const item of items) {
      const { parent } = item;
      const shown = opened.get(parent) ?? [];
      left -= isShown(parent, shown) ? item.text.length + 2 : lengthOf(parent, [...shown, item]);
      if (left < 0) break;
      shown.push(item);
      opened.set(parent, shown);
    }
    const visible = [...opened].filter(([folder, shown]) => isShown(folder, shown));
    const rows = visible
      .sort(([a], [b]) => compareText(a.path && `${a.path}/`, b.path && `${b.path}/`))
      .map(([folder, shown]) => {
        const rest = shown.reduce((sum, { total }) => sum - total, folder.total);
        const names = shown.toSorted((a, b) => Number(a.isFile) - Number(b.isFile) || b.total - a.total);
        return `${headOf(folder)}  ${[...names.map(({ text }) => text), ...(rest > 0 ? [`+${rest}`] : [])].join(", ")}`;
      });
    return { rows, named: visible.flatMap(([, shown]) => shown).filter(({ isFile }) => isFile).length };
  };
}
