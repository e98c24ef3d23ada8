// Maps made in memory: a given one, a large one, and arbitrary ones with awkward names.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describeModel } from "../../lib/model/fields.ts";
import { renderDocument } from "../../scripts/index.ts";
import { checkout } from "../support/run.ts";

const template = readFileSync(join(checkout, "templates/map.md"), "utf8");

export function mapWith(parts = {}) {
  const lists = "files routes pages models types components symbols env imports ranking gaps recent_files".split(" ");
  lists.push("entry_points", "documents");
  return { ...Object.fromEntries(lists.map((name) => [name, []])), config: { packages: [], tsconfig: [] }, ...parts };
}

export const markdownOf = (map, options = {}) => renderDocument(map, { format: "markdown", template, ...options });

export function manifest(file, fields = {}) {
  const tables = { scripts: {}, dependencies: {}, devDependencies: {}, peerDependencies: {} };
  return { file, name: null, description: null, ...tables, ...fields };
}

/** The rows of the section with this title. */
export function rowsUnder(markdown, title) {
  const section = markdown.split(/^## /m).find((text) => text.startsWith(`${title}\n`));
  return section?.match(/^(`{3,})\w*\n(.*?)\n\1$/ms)[2].split("\n");
}

/** A map in which each pair of a folder and a name has one of everything. Earlier pairs are imported more. */
export function mapOfNames(pairs) {
  const sites = pairs.map(([folder, name], at) => ({ folder, name, file: `src/${folder}/${name}.ts`, line: at + 1 }));
  const files = [...new Set(["package.json", ...sites.map(({ file }) => file)])].sort();
  const each = (make) => sites.map(({ folder, name, ...site }) => ({ ...site, ...make(name, folder, site) }));
  const framework = "next";
  return mapWith({
    files,
    routes: each((name, folder) => ({ method: "GET", url: `/api/${folder}/${name}`, framework })),
    pages: each((name, folder) => ({ url: `/${folder}/${name}`, framework })),
    models: each((name) => describeModel({ name, framework: "prisma", table: null }, [{ name, type: "Int" }])),
    types: each((name) => ({ name: `${name}Props`, kind: "interface" })),
    components: each((name) => ({ name: `${name}View` })),
    symbols: each((name) => ({ name, kind: "function" })),
    env: each((name, _, site) => ({ name, has_default: false, files: [site.file], reads: [site] })),
    gaps: each((name) => ({ reason: `imports ${name}` })),
    ranking: sites.map(({ file }, at) => ({ file, importers: sites.length - at })),
    config: {
      packages: [manifest("package.json", { name: pairs[0]?.[1], scripts: { test: "vitest" } })],
      tsconfig: [],
    },
    recent_files: files.slice(0, 20),
  });
}

/** A map with so many files in each of a few folders. */
export function largeMap(perFolder) {
  const folders = ["orders", "billing", "users", "search", "admin"];
  return mapOfNames(
    folders.flatMap((folder) => Array.from({ length: perFolder }, (_, at) => [folder, `${folder}${at}`])),
  );
}

export const AWKWARD = [
  "a`b",
  "```",
  "a|b",
  "주문 모델",
  "<|endoftext|>",
  "<img src=x>",
  "[x](y)",
  "*_~#!",
  "😀",
  "a, b",
];

const name = fc.oneof(
  fc.constantFrom(...AWKWARD),
  fc.stringMatching(/^[a-z]{1,12}$/),
  fc.stringMatching(/^[가-힣]{1,30}$/u),
);

export const arbitraryMap = fc
  .array(fc.tuple(fc.array(fc.constantFrom("a", "lib", ...AWKWARD), { minLength: 1, maxLength: 3 }), name), {
    maxLength: 80,
    size: "max",
  })
  .map((pairs) => mapOfNames(pairs.map(([folders, each]) => [folders.join("/"), each])));
