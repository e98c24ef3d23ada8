// Follows the functions that an agent's edits call, which lie in files that it may never have read.

import { ParserPool } from "../../../analysis/io/parser-pool.ts";
import type { Project } from "../../../base/io/project.ts";
import { readProjectFile } from "../../../base/io/read.ts";
import { maskSecrets } from "../../../base/mask.ts";
import { printable } from "../../../base/text.ts";
import { analyser } from "../../../languages/io/analyser.ts";
import { updateCache } from "../../../patch/io/current-map.ts";
import type { Update } from "../../../patch/io/update.ts";
import { hasSymbols } from "../../../query/index/extract.ts";
import { hasStore } from "../../../query/index/io/store.ts";
import { FEW_FILES, warmIndex } from "../../../query/index/io/warm.ts";
import { sourcesFor } from "../../../query/io/context.ts";
import { clipped } from "../../../render/lists.ts";
import { type CalleeChange, calleesOf, changeOf, isSameCall } from "../callees.ts";
import { hunksBetween } from "../lines.ts";
import { MESSAGES } from "../messages.ts";
import type { Callee } from "../notes.ts";
import { plainText } from "../text.ts";
import { shownDigest, withAgent } from "./agent.ts";

/** The hook does not wait for an index that another process is building. */
const LOCK_SECONDS = 1;
const MAX_CALLEES = 200;
const MAX_TOLD = 5;
const SIGNATURE_WIDTH = 140;

/** The digests of those lines of a text that are wanted, by line number. */
function callLines(text: string, wanted: ReadonlySet<string>): Map<number, string> {
  const digests = text.split("\n").map((line, index): [number, string] => [index + 1, shownDigest(line)]);
  return new Map(digests.filter(([, digest]) => wanted.has(digest)));
}

/**
 * Resolves the calls on the lines `added` to some files, and those of the `earlier` callees again. A call whose line is
 * gone is dropped, and a callee whose file does not parse stays as it was.
 */
async function resolve(
  project: Project,
  known: Update | undefined,
  added: ReadonlyMap<string, ReadonlySet<string>>,
  earlier: readonly Callee[],
): Promise<{ current: Callee[]; changes: CalleeChange[] }> {
  const options = { lockTimeout: LOCK_SECONDS, parsers: new ParserPool() };
  try {
    const update = known ?? (await updateCache(analyser, project, options, "sweep"));
    const versions = new Map(update.files.map(({ path, hash }) => [path, hash.replace(/^.*:/, "")]));
    const versionOf = (path: string): string => versions.get(path) ?? "";
    const byCaller = Map.groupBy(earlier, ({ caller }) => caller);
    return await sourcesFor(project, update, options).uses((uses) => {
      const [current, changes]: [Callee[], CalleeChange[]] = [[], []];
      for (const caller of new Set([...added.keys(), ...byCaller.keys()])) {
        const noted = byCaller.get(caller) ?? [];
        const wanted = new Set([...(added.get(caller) ?? []), ...noted.map(({ call }) => call)]);
        const lines = callLines(plainText(readProjectFile(project.root, caller) ?? ""), wanted);
        const found = calleesOf(uses, caller, lines, versionOf);
        current.push(
          ...found.filter((each) => added.get(caller)?.has(each.call) || noted.some((was) => isSameCall(was, each))),
        );
        for (const was of noted.filter(({ call }) => [...lines.values()].includes(call))) {
          const change = changeOf(uses, was, found);
          if (change) changes.push(change);
          else if (!found.some((each) => isSameCall(was, each))) current.push({ ...was, version: versionOf(was.file) });
        }
      }
      return { current, changes };
    });
  } finally {
    options.parsers.close();
  }
}

function store(
  project: Project,
  session: string,
  replaced: readonly Callee[],
  current: readonly Callee[],
): Promise<void> {
  return withAgent(project, { session }, ({ notes }) => {
    const kept = notes.callees.filter((each) => !replaced.some((other) => isSameCall(each, other)));
    const all = [...kept, ...current];
    // A call that was noted before keeps what the agent knew then.
    notes.callees = all
      .filter((each, at) => all.findIndex((other) => isSameCall(each, other)) === at)
      .slice(-MAX_CALLEES);
  });
}

/** Notes the functions that the agent's last edits of these files call. Its own changes to a callee are no news. */
export async function noteCallees(
  project: Project,
  session: string,
  written: readonly string[],
  update: Update,
): Promise<void> {
  const paths = written.filter(hasSymbols);
  if (paths.length === 0) return;
  if (!hasStore(project, "symbols") && update.files.length > FEW_FILES)
    return warmIndex(project, { build: ["symbols"] });
  const added = new Map<string, Set<string>>();
  const own = await withAgent(project, { session, check: true }, (agent) => {
    for (const path of paths) {
      const [before, after] = (agent.notes.edits.get(path)?.at(-1) ?? []).map((id) =>
        plainText(agent.copy(id ?? undefined) ?? ""),
      );
      const lines = hunksBetween(before ?? "", after ?? "").flatMap((hunk) => hunk.lines);
      if (lines.length > 0) added.set(path, new Set(lines.map(shownDigest)));
    }
    return agent.notes.callees.filter(({ file }) => paths.includes(file));
  });
  if (added.size + own.length > 0)
    await store(project, session, own, (await resolve(project, update, added, own)).current);
}

/** Tells of those of the callees that have other parameters now or are gone, once. It is "" if there are none. */
export async function calleeNews(project: Project, session: string, suspects: readonly Callee[]): Promise<string> {
  const { current, changes } = await resolve(project, undefined, new Map(), suspects);
  await store(project, session, suspects, current);
  const words = MESSAGES[project.lang];
  const shown = ({ signature, file }: Callee): string => clipped(maskSecrets(signature, file), SIGNATURE_WIDTH);
  const lines = changes.map(({ was, now }) =>
    printable(words.callee(was.name, (now ?? was).file, was.caller, shown(was), now && shown(now))),
  );
  const distinct = [...new Set(lines)];
  const more = distinct.length > MAX_TOLD ? [words.more(distinct.length - MAX_TOLD)] : [];
  return distinct.length === 0 ? "" : [words.callees, ...distinct.slice(0, MAX_TOLD), ...more].join("\n");
}
