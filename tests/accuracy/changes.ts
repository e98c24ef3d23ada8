// Measures `check` on a repository's own text and history. It edits and checks out files: give it a spare clone.
//
//   bun tests/accuracy/changes.ts renames CLONE [COUNT]    renames functions, and looks for errors where their names are called
//   bun tests/accuracy/changes.ts quiet CLONE [COUNT]      replays merged commits, and prints every finding
//   bun tests/accuracy/changes.ts added CLONE              takes all the code as new, and prints every error about it
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findingLine } from "../../lib/check/formats/text.ts";
import { runCheck } from "../../lib/check/io/check.ts";
import { wordCount } from "../../lib/check/symbols/ownership.ts";
import { classify, languageOf } from "../../lib/languages/list.ts";
import { findingsSince, functionsIn, git } from "./clone.ts";

const [mode, root, wanted] = process.argv.slice(2);

/** The other files of a function's language that call its name outside a comment or a string, by their text alone. */
function callersByText({ name, path }) {
  const isCall = (text) => text.replace(/(["'`]).*?\1|(?:\/\/|#|^\s*\*|\/\*).*/g, "").includes(`${name}(`);
  const rows = git(root, "grep", "-zIwF", "-e", name).split("\n");
  const files = rows.map((row) => row.split("\0")).flatMap(([file, text = ""]) => (isCall(text) ? file : []));
  return new Set(files.filter((file) => file !== path && languageOf(file) === languageOf(path)));
}

async function renames(most = 20) {
  const all = await functionsIn(root);
  const namesakes = Map.groupBy(all, ({ name }) => name);
  const totals = { renames: 0, caught: 0, callers: 0, named: 0 };
  // Only a long name that is defined once can be told by its text.
  for (const target of all.filter(({ name }) => wordCount(name) > 2 && namesakes.get(name).length === 1)) {
    const { path, name, line } = target;
    const callers = callersByText(target);
    if (callers.size === 0) continue;
    const text = readFileSync(join(root, path), "latin1");
    const lines = text.split("\n");
    writeFileSync(
      join(root, path),
      lines.with(line - 1, lines[line - 1].replace(name, `re${name}`)).join("\n"),
      "latin1",
    );
    const blamed = new Set(
      (await findingsSince(root)).flatMap(({ file, severity }) => (severity === "error" ? file : [])),
    );
    writeFileSync(join(root, path), text, "latin1");
    const missed = [...callers].filter((file) => !blamed.has(file));
    if (missed.length > 0) console.log(`${path}:${line} ${name} is missed in ${missed.join(", ")}`);
    totals.caught += Number(missed.length < callers.size);
    totals.callers += callers.size;
    totals.named += callers.size - missed.length;
    if (++totals.renames === most) break;
  }
  return totals;
}

/** A commit's findings. A partial clone may lack what it takes. */
async function replayed(commit) {
  git(root, "checkout", "-qf", "--detach", commit);
  return findingsSince(root, `${commit}^`);
}

async function quiet(most = 30) {
  const head = git(root, "rev-parse", "HEAD").trim();
  const totals = { commits: 0, failed: 0 };
  for (const commit of git(root, "rev-list", "--first-parent", "--min-parents=1", "-500", head).match(/\w+/g)) {
    const edited = git(root, "diff", "--name-only", "--no-renames", "--diff-filter=MD", "-z", `${commit}^`, commit);
    if (!edited.split("\0").some((path) => classify(path)?.kind.role === "source")) continue;
    const findings = await replayed(commit).catch((error) =>
      console.log(commit.slice(0, 9), "is skipped:", error.message),
    );
    if (!findings) continue;
    for (const finding of findings) console.log(commit.slice(0, 9), findingLine(finding));
    totals.failed += Number(findings.some(({ severity }) => severity === "error"));
    if (++totals.commits === most) break;
  }
  git(root, "checkout", "-qf", "--detach", head);
  return totals;
}

async function added() {
  const paths = git(root, "ls-files", "-z")
    .split("\0")
    .filter((path) => classify(path)?.kind.role === "source");
  const { data } = await runCheck({ root, before: new Map(paths.map((path) => [path, null])), tests: false });
  for (const finding of data.findings) if (finding.severity === "error") console.log(findingLine(finding));
  return { files: paths.length, errors: data.errors };
}

console.log(await { renames, quiet, added }[mode](wanted && Number(wanted)));
process.exit(0);
