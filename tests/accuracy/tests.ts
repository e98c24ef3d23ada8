// Measures the tests that an impact selects, against a repository's history or against what each test really runs.
//
//   bun tests/accuracy/tests.ts history ROOT [COMMITS]   ROOT is a scratch clone: it is checked out again and again
//   bun tests/accuracy/tests.ts traced ROOT [FUNCTIONS]  for Ruby with Minitest, or PHP with PHPUnit and pcov
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { extname, join, relative, resolve } from "node:path";
import { diff, query } from "../../scripts/index.ts";

const [mode, given, amount] = process.argv.slice(2);
const root = resolve(given ?? ".");
const git = (...args) => execFileSync("git", args, { cwd: root, encoding: "utf8", maxBuffer: 1 << 28 });
const linesOf = (text) => text.split("\n").filter(Boolean);
const percent = (part, whole) => `${((100 * part) / whole).toFixed(1)}%`;

const isCode = (path) => /\.(?:[jt]sx?|py|go|java|cs|rb|php|rs)$/.test(path);
const isTest = (path) =>
  /\.(?:test|spec)\.[jt]sx?$|_(?:test|spec)\.\w+$|\/test_[^/]*\.py$|Tests?\.(?:java|cs|php)$/.test(path);
const isProduct = (path) =>
  isCode(path) && !isTest(path) && !/(?:^|\/)(?:[\w.]*tests?|spec|e2e|mocks?|vendor|migrations?)\//i.test(path);
const languageOf = (path) => extname(path).replace(/^\.[jt]sx?$/, ".js");

/** The commits that edit one to four source files, and one to three tests in their languages that need no browser. */
function* pairedCommits() {
  for (const commit of linesOf(git("rev-list", "--first-parent", "--min-parents=1", "-400", "HEAD"))) {
    const edited = (filter) =>
      linesOf(git("diff", "--name-only", "--no-renames", `--diff-filter=${filter}`, `${commit}^`, commit));
    const sources = edited("M").filter(isProduct);
    const isRelated = (path) => isTest(path) && sources.some((source) => languageOf(source) === languageOf(path));
    const tests = edited("M").filter((path) => isRelated(path) && !/e2e|playwright|system/.test(path));
    const isSmall = sources.length > 0 && sources.length <= 4 && tests.length > 0 && tests.length <= 3;
    if (isSmall && !edited("AD").some(isProduct)) yield { commit, sources, tests, isRelated };
  }
}

/** Takes back each commit's change to the source in the work tree, and asks which tests that reaches. */
async function history(count = 20) {
  const head = git("rev-parse", "HEAD").trim();
  const commits = [...pairedCommits().take(count)];
  let [found, wanted, shares] = [0, 0, 0];
  for (const { commit, sources, tests, isRelated } of commits) {
    git("checkout", "--quiet", "--force", "--detach", commit);
    git("restore", "--source", `${commit}^`, "--", ...sources.map((path) => `:(literal)${path}`));
    const selected = (await diff({ root, ref: "HEAD", impact: true, only: "tests" })).impact.reaches.tests;
    const missed = tests.filter((test) => !selected.includes(test));
    const [some, all] = [selected, linesOf(git("ls-files"))].map((paths) => paths.filter(isRelated).length);
    console.log(`${commit.slice(0, 9)}  ${some} of ${all}`, ...missed.map((test) => ` missed ${test}`));
    found += tests.length - missed.length;
    wanted += tests.length;
    shares += some / all;
  }
  git("checkout", "--quiet", "--force", "--detach", head);
  console.log(`${found} of ${wanted} changed tests, and on average ${percent(shares, commits.length)} of the suite`);
}

/** Each runs one test file, and writes `path:line` for every method that ran to the file $TRACE. */
const TRACERS = {
  ".rb": (test) => ["ruby", "-Ilib", "-Itest", "-r", join(import.meta.dirname, "tracers/methods.rb"), test],
  ".php": (test) => [
    "php",
    ...[
      "pcov.enabled=1",
      `pcov.directory=${root}`,
      `auto_prepend_file=${join(import.meta.dirname, "tracers/methods.php")}`,
    ].flatMap((each) => ["-d", each]),
    existsSync(join(root, "vendor/bin/phpunit")) ? "vendor/bin/phpunit" : "/usr/bin/phpunit",
    "--no-coverage",
    test,
  ],
};

/** Runs each test file alone, and asks for the tests of evenly spaced methods among those that ran. */
async function traced(count = 60) {
  const folder = mkdtempSync(join(tmpdir(), "freshmap-trace-"));
  const files = new Set(linesOf(git("ls-files")));
  const pairs = [...files].flatMap((test, at) => {
    const [program, ...args] = (isTest(test) && TRACERS[extname(test)]?.(test)) || [];
    const trace = join(folder, String(at));
    if (program)
      spawnSync(program, args, { cwd: root, env: { ...process.env, TRACE: trace }, stdio: "ignore", timeout: 120_000 });
    const places = existsSync(trace) ? linesOf(readFileSync(trace, "utf8")).map((place) => relative(root, place)) : [];
    const isOwn = (path) => files.has(path) && isProduct(path);
    return [...new Set(places)]
      .filter((place) => isOwn(place.replace(/:\d+$/, "")))
      .map((method) => ({ method, test }));
  });
  rmSync(folder, { recursive: true });
  const judged = new Set(pairs.map(({ test }) => test));
  const methods = [...Map.groupBy(pairs, ({ method }) => method)].sort(([a], [b]) => (a < b ? -1 : 1));
  const step = Math.max(1, Math.floor(methods.length / count));
  let [found, wanted, selected] = [0, 0, 0];
  for (const [method, runs] of methods.filter((_, at) => at % step === 0).slice(0, count)) {
    const { tests } = (await query({ root, kind: "impact", text: method, only: "tests" })).reaches;
    const missed = runs.filter(({ test }) => !tests.includes(test));
    if (missed.length > 0)
      console.log(`${method}  missed ${missed.length} of ${runs.length}, such as ${missed[0].test}`);
    found += runs.length - missed.length;
    wanted += runs.length;
    selected += tests.filter((test) => judged.has(test)).length;
  }
  console.log(
    `${judged.size} test files, ${wanted} pairs: ${percent(found, wanted)} found, ${(selected / wanted).toFixed(1)} selected for each`,
  );
}

const measure = { history, traced }[mode];
if (!measure || !given) throw new Error("Give `history` or `traced`, and the folder of a repository.");
await measure(amount && Number(amount));
