// Extracts and links a project in memory.
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { splitProgram } from "../../lib/analysis/link/bodies.ts";
import { link } from "../../lib/analysis/link/link.ts";
import { asciiJson } from "../../lib/base/text.ts";
import { extractFacts, extractProgram } from "../../lib/languages/extract.ts";
import { hasFacts, languages } from "../../lib/languages/list.ts";
import { sourcesOf } from "../../lib/model/sources.ts";
import { resolveMap } from "../../lib/patch/resolve-map.ts";

export const FIXTURES = join(import.meta.dirname, "../fixtures");

/** The files of a fixture project, as `{path: text}`. */
export function fixture(name) {
  const root = join(FIXTURES, name);
  const files = readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(paths.map((path) => [relative(root, path), readFileSync(path, "utf8")]));
}

const extracted = new Map();
const lowered = new WeakMap();

async function sourceFile(path, content) {
  const text = typeof content === "string" ? content : JSON.stringify(content);
  const key = `${path}\0${text}`;
  if (!extracted.has(key)) {
    const bytes = Buffer.from(text);
    const { outline, wiring } = hasFacts(path, bytes) ? await extractFacts(path, bytes) : { outline: {}, wiring: {} };
    extracted.set(key, { path, hash: Bun.hash(text).toString(), outline, wiring: asciiJson(wiring) });
    lowered.set(extracted.get(key), splitProgram(await extractProgram(path, bytes)));
  }
  return extracted.get(key);
}

/** The programs of a project. */
export function programsOf({ byPath }) {
  return {
    get: (path) => lowered.get(byPath.get(path)) ?? [],
    digest: (text) => Bun.hash(text).toString(16),
    async load() {},
  };
}

/** Links `{path: content}`, reusing what it can of `last`. */
export async function linked(files, last) {
  const paths = Object.keys(files).sort();
  const sources = sourcesOf(await Promise.all(paths.map((path) => sourceFile(path, files[path]))), languages);
  const result = { sources, links: await link(sources, programsOf(sources), last) };
  return { ...result, map: { ...resolveMap(result, []) } };
}

export async function mapOf(files) {
  return (await linked(files)).map;
}

/** A map's routes as sorted `METHOD url` lines. */
export function routeLines({ routes }) {
  return routes.map(({ method, url }) => `${method} ${url}`).sort();
}

export async function routesOf(files) {
  return routeLines(await mapOf(files));
}

export function gapLines({ gaps }) {
  return gaps.map(({ file, line, reason }) => `${file}:${line} ${reason}`);
}

/** A map's routes in its own order, each with the names of its handler and its guards. */
export function handledLines({ routes }) {
  return routes.map(({ method, url, handled_by, guarded_by = [] }) =>
    [method, url, handled_by?.name ?? "-", ...guarded_by.map(({ name }) => name)].join(" "),
  );
}
