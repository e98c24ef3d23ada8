// A project's packages, and what they are built with.

import { dirOf } from "../base/files/paths.ts";
import { countWhile } from "../base/sorted.ts";
import type { Package } from "../model/project-map.ts";
import type { View } from "./section.ts";

/** The packages outside test folders with how many files each holds, the top one first and then the largest. */
export function packagesBySize({ config, files, kinds }: View): (Package & { size: number })[] {
  const before = (text: string): number => countWhile(files, (path) => path < text);
  // "0" follows "/", so a folder's files lie between the two.
  const sizeOf = (dir: string): number => (dir === "" ? files.length : before(`${dir}0`) - before(`${dir}/`));
  return config.packages
    .filter(({ file }) => !kinds.isTestCode(file))
    .map((each) => ({ ...each, size: sizeOf(dirOf(each.file)) }))
    .sort((a, b) => b.size - a.size);
}

/** The well-known libraries among the packages' dependencies, each with its major version if all agree on one. */
export function stackOf(map: View): string[] {
  const ranges = new Map<string, Set<string | undefined>>(map.kinds.libraries().map((name) => [name, new Set()]));
  for (const { dependencies, devDependencies } of packagesBySize(map)) {
    for (const [name, range] of Object.entries({ ...devDependencies, ...dependencies }))
      ranges.get(name.toLowerCase())?.add(/^[\^~=]*([1-9]\d*)/.exec(range)?.[1]);
  }
  return [...ranges].flatMap(([name, majors]) => {
    const [major] = majors;
    return majors.size === 0 ? [] : majors.size === 1 && major ? `${name} ${major}` : name;
  });
}
