// The routes that Next.js makes of a sitemap, a robots file, a manifest, icons and social images.
import type { Machine } from "../../../../analysis/index.ts";

const AT_ROOT = new Map([
  ["robots", "robots.txt"],
  ["manifest", "manifest.webmanifest"],
]);
const IMAGE = /^(?:icon|apple-icon|opengraph-image|twitter-image)\d?$/;

/** Under a group or a slot, Next tells files of one name apart by the djb2 hash of their folder. */
function suffixFor(folders: readonly string[]): string {
  if (!folders.some((folder) => /^\(.*\)$|^@/.test(folder))) return "";
  const path = `/${folders.join("/")}`;
  let hash = 5381;
  for (let at = 0; at < path.length; at++) hash = (hash * 33 + path.charCodeAt(at)) >>> 0;
  return `-${hash.toString(36).slice(0, 6)}`;
}

/** The end of the URL at which a file is served, if it generates metadata. */
export function metadataPath(
  machine: Machine,
  file: string,
  folders: readonly string[],
  stem: string,
): string | undefined {
  const exports = (name: string): boolean => machine.exportsOf(file).named(name) !== undefined;
  const isKnown = stem === "sitemap" || IMAGE.test(stem) || (folders.length === 0 && AT_ROOT.has(stem));
  if (!isKnown || !exports("default")) return undefined;
  if (stem === "sitemap") return exports("generateSitemaps") ? "sitemap/[id].xml" : "sitemap.xml";
  return AT_ROOT.get(stem) ?? `${stem}${suffixFor(folders)}${exports("generateImageMetadata") ? "/[id]" : ""}`;
}
