// `check --with`: merges another side's changes into these in memory, and keeps what only the merge breaks.
import { realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { Failure, quote } from "../../base/failure.ts";
import { caller } from "../../base/io/caller.ts";
import { askGit } from "../../base/io/git.ts";
import { repositoryAround } from "../../base/io/repository.ts";
import { pathFromRoot, statusOf } from "../../base/io/safe-path.ts";
import { without } from "../../render/compare.ts";
import type { Comparison, Version } from "../comparison.ts";
import type { Finding } from "../finding.ts";
import { judgeChange, ordered } from "../judge.ts";
import type { Judged } from "./check.ts";
import { merge } from "./merge.ts";
import { commitNamed, resolveCommit } from "./objects.ts";
import { commitOverlay, folderOverlay } from "./overlays.ts";
import { compare, type Overlay, WORK_TREE, type Workspace, withVersions } from "./workspace.ts";

/** The project's folder within another work tree, if `other` names one. A plain folder may share a branch's name. */
function otherRoot(root: string, other: string): string | undefined {
  if (!statusOf(`${resolve(other)}/.`)) return undefined;
  caller()?.reach(realpathSync(resolve(other)));
  const [ours, theirs] = [repositoryAround(root), repositoryAround(realpathSync(resolve(other)))];
  return ours && theirs && ours.top !== theirs.top ? join(theirs.top, pathFromRoot(ours.top, root) ?? "") : undefined;
}

/** The newest commit of another work tree's history that this repository has. A clone may have commits of its own. */
async function sharedCommit(root: string, folder: string, other: string): Promise<string> {
  const history = (await askGit(folder, ["rev-list", "--max-count=5000", "HEAD", "--"])) ?? "";
  const known = /^(\w+) commit /m.exec((await askGit(root, ["cat-file", "--batch-check"], history)) ?? "")?.[1];
  if (known) return known;
  throw new Failure("git_failed", `${quote(other)} shares no commit with this repository.`, { with: other });
}

/** The commit where the two sides parted, and the other side. */
async function otherSide(workspace: Workspace, other: string): Promise<[base: string, theirs: Overlay]> {
  const { root } = workspace.project;
  const folder = otherRoot(root, other);
  if (folder !== undefined)
    return [
      await resolveCommit(root, await sharedCommit(root, folder, other), true),
      await folderOverlay(workspace, folder),
    ];
  const commit = await commitNamed(root, other);
  if (commit) return [await resolveCommit(root, other, true), await commitOverlay(workspace, commit)];
  throw new Failure("git_failed", `${quote(other)} is neither another work tree nor a commit.`, { with: other });
}

const linesOf = (text: string): string[] => text.split(/\r\n?|\n/).map((line) => line.trim());

/** Findings with a key that is the same in every version, wherever their lines have moved. */
async function keyed(comparison: Comparison): Promise<{ finding: Finding; key: string }[]> {
  const findings = await judgeChange(comparison);
  return findings.map((finding) => {
    const { rule, file, line } = finding;
    // A finding at no line of its own is told by its message.
    const isPlaced = /^(?:missing|wrong)/.test(rule);
    return {
      finding,
      key: `${rule} ${isPlaced ? linesOf(comparison.after.read(file))[line - 1] : file + finding.message}`,
    };
  });
}

/** The line of a side that a line of the merge came from, if it came from that side. */
function lineIn(side: Version, merged: Version, file: string, line: number): number | undefined {
  const [theirs, all] = [linesOf(side.read(file)), linesOf(merged.read(file))];
  const text = all[line - 1];
  const same = theirs.flatMap((each, at) => (text && each === text ? at + 1 : []));
  const rank = all.slice(0, line - 1).filter((each) => each === text).length;
  return same[rank] ?? same.at(-1);
}

/** Judges the merge of the work tree and another side. Lines are those of the side that has them, this one first. */
export async function checkWith(
  workspace: Workspace,
  other: string,
  review: (merge: Comparison) => Promise<Omit<Judged, "findings">>,
): Promise<Judged> {
  const [commit, theirs] = await otherSide(workspace, other);
  const base = await commitOverlay(workspace, commit);
  const { merged, conflicts } = await merge(workspace, { base, theirs }, other);
  return withVersions(workspace, { base, ours: WORK_TREE, theirs, merged }, async (sides) => {
    const change = (from: keyof typeof sides, to: keyof typeof sides) => compare(workspace, sides[from], sides[to]);
    const incoming = await change("ours", "merged");
    // Applying a side's changes to the other breaks what they break alone, and what only the two together do.
    const news = [
      without(await keyed(incoming), await keyed(await change("base", "theirs")), ({ key }) => key),
      without(
        await keyed(await change("theirs", "merged")),
        await keyed(await change("base", "ours")),
        ({ key }) => key,
      ),
    ].flat();
    const torn = new Set(conflicts.map(({ file }) => file));
    // Seen from one side, a use is new and never worked. From the other, what it used is gone, which says more.
    const worth = ({ severity, file, line, cause }: Finding): number =>
      2 * Number(severity === "error") + Number(cause?.file !== file || cause.line !== line);
    const ranked = news.map(({ finding }) => finding).sort((a, b) => worth(a) - worth(b));
    const distinct = new Map(ranked.map((finding) => [`${finding.rule} ${finding.file}:${finding.line}`, finding]));
    const placed = [...distinct.values()]
      .filter(({ rule, file, cause }) => !torn.has(file) && !torn.has(cause?.file ?? "") && rule !== "protected-path")
      .map((finding): Finding => {
        const { file, line, cause, message } = finding;
        const [ours, others] = [sides.ours, sides.theirs].map(
          (side) => (path: string, at: number) => lineIn(side, sides.merged, path, at),
        );
        const own = ours?.(file, line);
        return {
          ...finding,
          line: own ?? others?.(file, line) ?? line,
          message: own === undefined ? `${message} This line is in ${other}.` : message,
          cause: cause && {
            ...cause,
            line: ours?.(cause.file, cause.line) ?? others?.(cause.file, cause.line) ?? cause.line,
          },
        };
      });
    const reviewed = await review(incoming);
    const findings = ordered([...conflicts, ...placed]);
    return { with: other, commit, findings, ...reviewed, unchecked: [...base.caveats, ...reviewed.unchecked] };
  });
}
