// What the scripts that edit a spare clone share.
import { execFileSync } from "node:child_process";
import { keepState } from "../../lib/base/io/kept.ts";
import { openProject } from "../../lib/base/io/project.ts";
import { runCheck } from "../../lib/check/io/check.ts";
import { WORK_TREE, withVersions, withWorkspace } from "../../lib/check/io/workspace.ts";
import { classify, isTestCode } from "../../lib/languages/list.ts";
import { isCode } from "../../lib/query/symbols/table.ts";

// The index and the parsers then last from one question to the next.
keepState();

export const git = (root, ...args) => execFileSync("git", args, { cwd: root, encoding: "utf8", maxBuffer: 2 ** 28 });

/** The findings of the work tree's changes since a ref. */
export async function findingsSince(root, ref = "HEAD") {
  return (await runCheck({ root, ref, tests: false })).data.findings;
}

/** The functions and methods outside tests, as `{path, id, name, line, …}`, in an order that depends only on their ids. */
export async function functionsIn(root, pattern = /./) {
  const symbols = await withWorkspace(await openProject({ root }), {}, (workspace) =>
    withVersions(workspace, { tree: WORK_TREE }, async ({ tree }) =>
      tree
        .map()
        .files.filter((path) => pattern.test(path) && classify(path)?.kind.role === "source" && !isTestCode(path))
        .flatMap((path) => tree.uses.resolver.file(path)?.symbols ?? []),
    ),
  );
  return symbols
    .filter((symbol) => isCode(symbol) && !symbol.definition.generated)
    .map(({ id, file, definition }) => ({ ...definition, id, path: file.path, rank: Bun.hash.crc32(id) }))
    .sort((a, b) => a.rank - b.rank);
}
