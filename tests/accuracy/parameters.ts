// Measures `wrong-arguments` against a compiler. Many functions at once gain, lose or rename their first parameter, and
// the compiler's new errors about the number of arguments are compared with check's. Give it a spare clone.
//
//   bun tests/accuracy/parameters.ts ts|go|java CLONE [FOLDER]
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative, resolve } from "node:path";
import { findingLine } from "../../lib/check/formats/text.ts";
import { findingsSince, functionsIn, git } from "./clone.ts";

const FUNCTIONS = 60;
/** Compilers point at a call's name, at its first wrong argument or at its last bracket. */
const LONGEST_CALL = 30;

const [language, given, folder = "."] = process.argv.slice(2);
const root = realpathSync(given);
const sources = git(root, "ls-files", "-z", folder)
  .split("\0")
  .filter((path) => path.endsWith(`.${language}`));

const COMPILERS = {
  ts: {
    command: () => [
      "tsc",
      "--ignoreConfig",
      "--noEmit",
      "--strict",
      "--skipLibCheck",
      "--allowImportingTsExtensions",
      "--module",
      "preserve",
      "--target",
      "esnext",
      "--pretty",
      "false",
      ...sources,
    ],
    error: /^(.+?)\((\d+),\d+\): (error.*)/gm,
    isCount: /TS(?:2554|2555|2575)\b/,
    parameter: "extra: number",
  },
  go: {
    command: () => [
      "go",
      "run",
      join(import.meta.dirname, "typecheck.go"),
      root,
      /module (\S+)/.exec(readFileSync(join(root, "go.mod"), "utf8"))[1],
    ],
    error: /^(.+?):(\d+):\d+: (.*)/gm,
    isCount: /^(?:not enough|too many) arguments/,
    parameter: "extra int",
  },
  java: {
    command: () => [
      "javac",
      "-Xmaxerrs",
      "100000",
      "-Xdiags:verbose",
      "-d",
      mkdtempSync(join(tmpdir(), "classes-")),
      ...sources,
    ],
    error: /^(.+?):(\d+): error: (.*(?:\n\s.*)*)/gm,
    // With overloads, a call is wrong by its count only if no candidate fails by its types.
    isCount: /^(?!.*mismatch).*differ in length/s,
    parameter: "int extra",
  },
};
const compiler = COMPILERS[language];

function compile() {
  const [program, ...args] = compiler.command();
  const { stdout, stderr } = spawnSync(program, args, { cwd: root, encoding: "utf8", maxBuffer: 2 ** 28 });
  const errors = [...(stdout + stderr).matchAll(compiler.error)].map(([, file, line, text]) => ({
    file: relative(root, resolve(root, file)),
    line: Number(line),
    text,
  }));
  return new Map(errors.map((error) => [`${error.file}:${error.line} ${error.text}`, error]));
}

/** Each edit takes the text from a function's first parameter to the end of its line. Lines never move. */
const EDITS = {
  added: (rest) => compiler.parameter + (rest.startsWith(")") ? "" : ", ") + rest,
  removed: (rest) => rest.replace(/^(?:[^,()<{[]|<[^<>]*>|\[\])+(?:, ?|(?=\)))/, ""),
  renamed: (rest, { parameters: [first] }) => (first ? rest.replace(new RegExp(`\\b${first.name}\\b`), "$&2") : rest),
};

function edit(target, change) {
  const lines = readFileSync(join(root, target.path), "latin1").split("\n");
  const [head, rest] = lines[target.line - 1].split(new RegExp(`(?<=\\b${target.name}(?:<[^()]*>)?\\()`), 2);
  if (!rest || lines[target.line - 1] !== head + rest || rest.startsWith("this")) return false;
  const edited = change(rest, target);
  writeFileSync(join(root, target.path), lines.with(target.line - 1, head + edited).join("\n"), "latin1");
  return edited !== rest;
}

const known = compile();
const functions = (await functionsIn(root)).filter(
  ({ path, name, parameters }) => sources.includes(path) && parameters && /^\w+$/.test(name),
);
for (const [kind, change] of Object.entries(EDITS)) {
  let edited = 0;
  for (const target of functions) if (edited < FUNCTIONS && edit(target, change)) edited++;
  const errors = [...compile()].flatMap(([key, error]) => (known.has(key) ? [] : error));
  const findings = (await findingsSince(root)).filter(
    ({ rule, severity, file }) => rule === "wrong-arguments" && severity === "error" && sources.includes(file),
  );
  git(root, "checkout", "-q", "--", ...new Set(git(root, "diff", "--name-only", "--diff-filter=M").match(/.+/g)));
  const isAt = (finding, { file, line }) =>
    finding.file === file && finding.line - 3 <= line && line <= finding.line + LONGEST_CALL;
  const counts = [
    ...Map.groupBy(
      errors.filter(({ text }) => compiler.isCount.test(text)),
      ({ file, line }) => `${file}:${line}`,
    ).values(),
  ].map(([first]) => first);
  // Each finding answers for one error: that on its own line, or else the nearest.
  const unmatched = new Set(findings);
  const take = (error, near) =>
    unmatched.delete(
      [...unmatched].findLast((each) =>
        near ? isAt(each, error) : each.file === error.file && each.line === error.line,
      ),
    );
  const missed = counts.filter((error) => !take(error, false)).filter((error) => !take(error, true));
  const alarms = [...unmatched].filter(
    (each) => !errors.some(({ file, line }) => file === each.file && line === each.line),
  );
  for (const { file, line, text } of missed) console.log(`  missed ${file}:${line} ${text.split("\n")[0]}`);
  for (const alarm of alarms) console.log(`  not the compiler's: ${findingLine(alarm)}`);
  console.log(
    `${kind} in ${edited} functions: ${counts.length - missed.length} of ${counts.length} errors, and ${alarms.length} others`,
  );
}
process.exit(0);
