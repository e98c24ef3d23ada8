// The templates and embedded files that code names, and that are not there.

import { baseOf, dirOf } from "../../base/files/paths.ts";
import { hostOf, isTestCode } from "../../languages/list.ts";
import { ANY_REST, EMBEDDED, TEMPLATE } from "../../model/dispatch.ts";
import { pathsOf } from "../../patch/resolve-map.ts";
import { hasSymbols } from "../../query/index/extract.ts";
import { signalsOf } from "../../query/symbols/signals.ts";
import { type Comparison, has, type Version } from "../comparison.ts";
import type { Problem } from "../finding.ts";

/** The places that still render or embed a file which is gone. */
export async function lostTemplates({ before, after, changed }: Comparison): Promise<Problem[]> {
  const gone = [...changed.keys()].filter((path) => !has(after, path));
  if (gone.length === 0) return [];
  const signals = await signalsOf(after.uses.resolver, pathsOf(after.sources));
  return gone.flatMap((path) => {
    const moved = [...changed.keys()].find((each) => baseOf(each) === baseOf(path) && !has(before, each));
    return signals.naming(path).flatMap(({ file, signal }) => {
      const { line, guessed, channel, names } = signal;
      const [name = ANY_REST] = names;
      if (name.endsWith(ANY_REST) || ![TEMPLATE, EMBEDDED].includes(channel) || signals.filesFor(signal).length > 0)
        return [];
      // Code that a convention ties to a template may have been changed to do without it.
      if (guessed && changed.has(file.path)) return [];
      return {
        file: file.path,
        line,
        message: `\`${name}\` led to ${path}, which is gone.${moved ? ` Did it move to ${moved}?` : ""}`,
        cause: { file: path, line: 1 },
        // A project's copy of a library's template leaves the original.
        guess: guessed || /\/(?:vendor|admin|bundles)\//.test(path),
      };
    });
  });
}

/** The names that lead to no file, though their folder is the project's. Any other may be a library's template. */
export async function absentTemplates(version: Version): Promise<Problem[]> {
  const paths = pathsOf(version.sources);
  const signals = await signalsOf(version.uses.resolver, paths);
  const folders = new Set(paths.flatMap((path) => (hostOf(path) ? baseOf(dirOf(path)) : [])));
  const isOwn = (name: string): boolean => {
    const parts = name.includes("/") ? name.split("/") : name.replace(/\.(?:html|txt|twig)\b.*/, "").split(".");
    return !/^admin\/|::|^@/.test(name) && folders.has(parts.at(-2) ?? "");
  };
  const absent = paths
    .filter((path) => hasSymbols(path) && !isTestCode(path))
    .flatMap((path) => signals.namedBy(path))
    .filter(({ name, paths: found }) => found.length === 0 && isOwn(name));
  const ignored = await version.ignored(absent.map(({ name }) => name).filter((name) => !/^[./]/.test(name)));
  return absent
    .filter(({ name }) => !ignored.has(name))
    .map(({ file, line, name }) => ({ file, line, message: `No file was found for \`${name}\`.` }));
}
