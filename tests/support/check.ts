// Judges a change to a project that is linked and indexed in memory.
import { judgeChange, judgeTree } from "../../lib/check/judge.ts";
import { classify } from "../../lib/languages/list.ts";
import { usesOf } from "../../lib/query/symbols/project.ts";
import { linked } from "./link.ts";
import { indexOf } from "./symbols.ts";

async function versionOf(files, ignored = []) {
  const { map, ...project } = await linked(files);
  return {
    ...project,
    map: () => map,
    uses: await usesOf(await indexOf(files), project),
    read: (path) => (typeof files[path] === "object" ? JSON.stringify(files[path]) : (files[path] ?? "")),
    ignored: async (paths) => new Set(paths.filter((path) => ignored.includes(path))),
  };
}

async function tokensOf(path, text) {
  const { kind, language } = classify(path) ?? {};
  return kind?.role === "source" && text !== undefined ? (await language.loadTokens())(text, path) : undefined;
}

/** The files after some edits. An edit is a new content, `[from, to]`, or null to delete the file. */
export function edited(files, edits) {
  const after = { ...files };
  for (const [path, edit] of Object.entries(edits)) {
    if (edit === null) delete after[path];
    else after[path] = Array.isArray(edit) ? files[path].replace(...edit) : edit;
    if (after[path] === files[path]) throw new Error(`The edit of ${path} changes nothing`);
  }
  return after;
}

/** The findings of some edits. */
export async function findingsOf(files, edits, { settings = {}, ignored } = {}) {
  const after = edited(files, edits);
  const changed = new Map();
  for (const path of Object.keys(edits).sort())
    changed.set(path, { path, before: await tokensOf(path, files[path]), after: await tokensOf(path, after[path]) });
  return judgeChange({ before: await versionOf(files), after: await versionOf(after, ignored), changed, settings });
}

const placeOf = ({ file, line, severity }) => `${file}:${line}${severity === "error" ? "" : "?"}`;

/** Returns the function that gives one rule's findings for some edits as `file:line`, with a `?` after a warning. */
export function placesBy(rule) {
  return async (...change) => (await findingsOf(...change)).filter((each) => each.rule === rule).map(placeOf);
}

/** One rule's findings in a whole tree, as `file:line message`. */
export async function auditOf(rule, files, ignored) {
  const findings = await judgeTree(await versionOf(files, ignored));
  return findings.filter((each) => each.rule === rule).map(({ file, line, message }) => `${file}:${line} ${message}`);
}
