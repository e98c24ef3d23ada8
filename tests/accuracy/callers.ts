// Measures `query callers` against a compiler or a tracer. The programs in calls/ print the calls that those find.
//
//   python3 tests/accuracy/calls/jedi_calls.py CLONE src > calls.tsv
//   bun tests/accuracy/callers.ts CLONE calls.tsv [-v]
//
// A line of that list is a file that was judged, or `DEFINITION_FILE:LINE`, a tab and the file that calls it.
// A pair is a function and a file that calls it. Of the functions that another file calls, 400 are sampled.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { openProject } from "../../lib/base/io/project.ts";
import { analyser } from "../../lib/languages/io/analyser.ts";
import { updateCache } from "../../lib/patch/io/current-map.ts";
import { sourcesFor } from "../../lib/query/io/context.ts";
import { findCallers } from "../../lib/query/symbols/callers.ts";
import { isCode, isSameSymbol, isType, symbolAt } from "../../lib/query/symbols/table.ts";

const SAMPLE = 400;
const [root, list, verbose] = process.argv.slice(2);
const rows = readFileSync(list, "utf8")
  .trim()
  .split("\n")
  .map((line) => line.split("\t"));
const judged = new Set(rows.flatMap(([file, caller]) => (caller ? [] : file)));

/** The calling files by the place of each function's first overload. */
function callersByFunction({ resolver }) {
  const callers = new Map();
  for (const [place, caller] of rows.filter(([, each]) => judged.has(each))) {
    const [, path, line] = /^(.*):(\d+)$/.exec(place);
    const file = resolver.file(path);
    const symbol = file && symbolAt(file, Number(line));
    const isDefinedThere = symbol?.definition.line === Number(line) && (isCode(symbol) || isType(symbol));
    if (!isDefinedThere || symbol.definition.kind === "constructor") continue;
    const first = file.symbols.find((each) => isSameSymbol(each, symbol));
    const key = `${path}:${first.definition.line}`;
    callers.set(key, (callers.get(key) ?? new Set()).add(caller));
  }
  return callers;
}

function score(uses) {
  const digest = ([place]) => createHash("sha256").update(place).digest("hex");
  const sample = [...callersByFunction(uses)]
    .filter(([place, files]) => [...files].some((file) => !place.startsWith(`${file}:`)))
    .sort((a, b) => digest(a).localeCompare(digest(b)))
    .slice(0, SAMPLE);
  const total = { pairs: 0, found: 0, claimed: 0, listed: 0 };
  for (const [place, wanted] of sample) {
    const matches = findCallers(uses, place, (path) => path).matches.filter(({ file }) => judged.has(file));
    const certain = new Set(matches.flatMap(({ file, use, possible }) => (use === "call" && !possible ? file : [])));
    const listed = new Set(matches.map(({ file }) => file));
    total.pairs += wanted.size;
    total.found += wanted.intersection(certain).size;
    total.claimed += certain.size;
    total.listed += wanted.intersection(listed).size;
    const faults = {
      lost: wanted.difference(listed),
      possible: wanted.intersection(listed).difference(certain),
      other: certain.difference(wanted),
    };
    for (const [fault, files] of verbose ? Object.entries(faults) : [])
      for (const file of files)
        console.log(fault, place, `${file}:${matches.find((each) => each.file === file)?.line}`);
  }
  return total;
}

const project = await openProject({ root });
const { pairs, found, claimed, listed } = await sourcesFor(
  project,
  await updateCache(analyser, project, {}, "sweep"),
  {},
).uses(score);
const percent = (part, whole) => `${((100 * part) / whole).toFixed(1)}%`;
console.log(
  `${pairs} pairs  recall ${percent(found, pairs)}  precision ${percent(found, claimed)}  with possible uses ${percent(listed, pairs)}`,
);
