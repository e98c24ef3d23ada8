// Paths on disk, as the evaluated program sees them.

import { joinPath } from "../../base/files/paths.ts";
import type { Machine } from "./machine.ts";
import { concatenate, nameOf, notesOf, plain, textOf } from "./text.ts";
import type { Value } from "./values.ts";

/** Stands for the project's root in paths on disk, which no result may depend on. */
const DISK_ROOT = "/\uE003";

/** A project path as the running program would see it. */
export function diskPath(path: string): string {
  return path === "" ? DISK_ROOT : `${DISK_ROOT}/${path}`;
}

/** The project path for a value that is a path on disk. */
export function projectPathOf(value: Value): string | undefined {
  const text = nameOf(value)?.replace(/^file:\/*(?=\/)/, "");
  return text?.startsWith(DISK_ROOT) ? joinPath("", text.slice(DISK_ROOT.length)) : undefined;
}

/** The parts as one path, with no doubled slashes and no `.` or `..` between them. */
export function joinedPath(args: readonly Value[]): string {
  const parts = args.map(textOf);
  const text = concatenate(parts.map(plain).filter(Boolean), "/");
  const [start, end] = [text.startsWith("/") ? "/" : "", joinPath("", text) && text.endsWith("/") ? "/" : ""];
  return notesOf(parts.join("")) + start + joinPath("", text) + end;
}

/** Where a file's program is taken to be started: in the folder of its package, as `npm start` does. */
export function workingFolder(machine: Machine, file: string): string {
  return machine.modules.packages.around(file)[0]?.dir ?? "";
}

/** The names directly in a project folder. */
export function namesIn(machine: Machine, dir: string): string[] {
  const inside = machine.sources.under(dir);
  return [...new Set(inside.map(({ path }) => path.slice(dir === "" ? 0 : dir.length + 1).split("/")[0] ?? ""))];
}
