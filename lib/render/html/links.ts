// Links from the page to a file's line, in an editor or on a code host.

import { escapeHtml } from "../escape.ts";
import type { Field } from "../table.ts";

/** Where links lead: an editor that opens `EDITOR://file/PATH:LINE` with the project's root, or a base URL. */
export type LinkTarget = { editor: string; root: string } | { base: string };

/** Gives the address of a place, if the page has links. */
export type Linker = (file: string, line?: number) => string | undefined;

const encodePath = (path: string): string => path.toWellFormed().split("/").map(encodeURIComponent).join("/");

/** The function that makes addresses for a target. */
export function linkerFor(target: LinkTarget | undefined): Linker {
  if (!target) return () => undefined;
  if ("base" in target)
    return (file, line) => `${target.base.replace(/\/*$/, "/")}${encodePath(file)}${line ? `#L${line}` : ""}`;
  return (file, line) => `${target.editor}://file${encodePath(`${target.root}/${file}`)}${line ? `:${line}` : ""}`;
}

/** Markup inside a link to another row, or else to a place, if the page has links. */
export function linkTo({ row, file, line }: Omit<Field, "text">, html: string, href: Linker): string {
  const address = row ? `#${encodeURIComponent(row.toWellFormed())}` : file && href(file, line ?? undefined);
  return address ? `<a href="${escapeHtml(address)}">${html}</a>` : html;
}
