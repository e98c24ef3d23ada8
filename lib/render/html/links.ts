// Links from the page to a file's line, in an editor or on a code host.
import { escapeHtml } from "../escape.ts";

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

/** Markup inside a link, if there is an address. */
export function linked(html: string, address: string | undefined): string {
  return address === undefined ? html : `<a href="${escapeHtml(address)}">${html}</a>`;
}
