// The background process that brings an existing index level with the stored cache. It changes nothing else.
import { setPriority } from "node:os";
import { openProject } from "../../../base/io/project.ts";
import { openCache, statePaths } from "../../../patch/io/cache-file.ts";
import { SEARCH, withCorpus } from "../search/io/corpus.ts";
import { hasStore } from "./store.ts";
import { SYMBOLS, withSymbols } from "./symbols.ts";

/** After a burst of edits, processes that still wait for the lock give up. */
const OPTIONS = { lockTimeout: 5 };
const LOW_PRIORITY = 10;

const [root, stateDir, build] = process.argv.slice(2);
try {
  setPriority(LOW_PRIORITY);
} catch {
  // It runs at a lower priority already.
}
const project = await openProject({ root, stateDir });
const cache = openCache(statePaths(project).cache);
if (cache?.state === "whole") {
  const { files } = cache.index;
  if (build === SEARCH.name || hasStore(project, SEARCH.name)) await withCorpus(project, files, OPTIONS, () => {});
  if (hasStore(project, SYMBOLS.name)) await withSymbols(project, files, OPTIONS, () => {});
}
