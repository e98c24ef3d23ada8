// Merges another side's changes into the work tree's, in memory. No merge driver runs, and no object is written.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { extensionOf } from "../../base/files/paths.ts";
import { gitFailure, startGit } from "../../base/io/git.ts";
import { ensureStateDir } from "../../base/io/project.ts";
import type { Finding } from "../finding.ts";
import { conflict } from "../rules/conflict.ts";
import { changedPaths, contentOf, isSameContent, type Overlay, WORK_TREE, type Workspace } from "./workspace.ts";

/** Longer than git's own markers, which a file may quote. */
const MARKER_SIZE = 23;
const CONFLICT = new RegExp(
  `^<{${MARKER_SIZE}} .*\\n([^]*?)^={${MARKER_SIZE}}\\r?\\n[^]*?^>{${MARKER_SIZE}} .*\\n`,
  "gm",
);
/** As in git, a new file that has this share of a removed one's lines is that file, renamed. */
const RENAME_SIMILARITY = 0.5;

const textOf = (bytes: Buffer | undefined): string => bytes?.toString("latin1").replaceAll("\r\n", "\n") ?? "";

/** Three texts as one, with markers where they conflict. */
async function mergeTexts({ project }: Workspace, texts: Record<"ours" | "base" | "theirs", string>): Promise<string> {
  const folder = mkdtempSync(join(ensureStateDir(project, "merge"), "file-"));
  try {
    for (const [name, text] of Object.entries(texts)) writeFileSync(join(folder, name), text, "latin1");
    const flags = ["-c", "merge.conflictStyle=merge", "merge-file", "--stdout", `--marker-size=${MARKER_SIZE}`];
    const { child, ended } = startGit(folder, [...flags, "ours", "base", "theirs"]);
    const chunks: Buffer[] = [];
    child.stdout.on("data", (chunk: Buffer) => chunks.push(chunk));
    // Its status is the number of conflicts, up to 127.
    const { status, complaint } = await ended;
    if (status === null || status > 127) throw gitFailure(complaint);
    return Buffer.concat(chunks).toString("latin1");
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** The line of our text at which each conflict starts, with the merge as it is if ours is taken there. */
function settled(marked: string, ours: string): { text: string; lines: number[] } {
  let from = 0;
  const lines = [...marked.matchAll(CONFLICT)].map(({ 1: own = "", index }) => {
    const lead = marked.slice(marked.lastIndexOf("\n", index - 2) + 1, index);
    const at = ours.indexOf(lead + own, from);
    from = at >= 0 ? at + lead.length : Math.max(from, ours.indexOf(own, from));
    return ours.slice(0, from).split("\n").length;
  });
  return { text: marked.replace(CONFLICT, "$1"), lines };
}

/** The path to which a side has renamed a file of the base, if it has. */
function renamedTo(workspace: Workspace, base: Overlay, side: Overlay, path: string): string | undefined {
  const linesIn = (overlay: Overlay, file: string): Set<string> =>
    new Set(textOf(contentOf(workspace, overlay, file)).match(/\S.*/g));
  const old = linesIn(base, path);
  const scores = changedPaths(workspace, base, side)
    .filter((each) => extensionOf(each) === extensionOf(path) && !contentOf(workspace, base, each))
    .map((each): [string, number] => {
      const now = linesIn(side, each);
      return [each, [...now].filter((line) => old.has(line)).length / Math.max(old.size, now.size)];
    });
  return scores.filter(([, score]) => score >= RENAME_SIMILARITY).sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** The merge of the work tree with another side, which has ours wherever the two conflict. */
export async function merge(
  workspace: Workspace,
  { base, theirs }: Record<"base" | "theirs", Overlay>,
  other: string,
): Promise<{ merged: Overlay; conflicts: Finding[] }> {
  const files = new Map<string, Buffer | null>();
  const conflicts: Finding[] = [];
  const report = (file: string, line: number, message: string): unknown =>
    conflicts.push({ rule: conflict.name, severity: conflict.severity, file, line, message, cause: { file, line } });
  const ourChanges = new Set(changedPaths(workspace, base, WORK_TREE));
  const theirChanges = changedPaths(workspace, base, theirs);
  for (const path of theirChanges)
    if (!ourChanges.has(path)) files.set(path, contentOf(workspace, theirs, path) ?? null);
  for (const path of theirChanges.filter((each) => ourChanges.has(each))) {
    const [ourPath = path, theirPath = path] = [WORK_TREE, theirs].map((side) =>
      contentOf(workspace, side, path) ? path : renamedTo(workspace, base, side, path),
    );
    const [old, own, others] = [
      contentOf(workspace, base, path),
      contentOf(workspace, WORK_TREE, ourPath),
      contentOf(workspace, theirs, theirPath),
    ];
    if (!own && !others) continue;
    const isCut = (bytes: Buffer | undefined): boolean =>
      bytes !== undefined && (bytes.includes(0) || bytes.length > workspace.settings.max_parse_bytes);
    if (!own || !others)
      report(
        ourPath,
        1,
        own
          ? `This file was changed here, and removed in ${other}.`
          : `This file was removed here, and changed in ${other}.`,
      );
    else if (ourPath !== path && theirPath !== path) {
      if (ourPath !== theirPath) report(ourPath, 1, `${path} became this file here, and ${theirPath} in ${other}.`);
    } else if (isSameContent(own, others) && ourPath === theirPath) continue;
    else if ([old, own, others].some(isCut))
      report(ourPath, 1, `This file was changed both here and in ${other}, and is binary or too large to merge.`);
    else {
      const marked = await mergeTexts(workspace, { ours: textOf(own), base: textOf(old), theirs: textOf(others) });
      const { text, lines } = settled(marked, textOf(own));
      for (const line of lines) report(ourPath, line, `These lines were changed both here and in ${other}.`);
      if (theirPath !== path) files.set(path, null);
      files.set(theirPath === path ? ourPath : theirPath, Buffer.from(text, "latin1"));
    }
  }
  return { merged: { files }, conflicts };
}
