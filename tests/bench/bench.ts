// `bun run bench -- REPOSITORY [--no-scale]`: freshmap beside its peers, on a temporary clone. It prints a Markdown table.
import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { medians, peakMegabytes } from "./measure.ts";

const { values, positionals } = parseArgs({ options: { "no-scale": { type: "boolean" } }, allowPositionals: true });
if (positionals.length !== 1) {
  console.error("Usage: bun run bench -- /path/to/git/repository [--no-scale]");
  process.exit(2);
}

const checkout = join(import.meta.dirname, "../..");
const scratch = mkdtempSync(join(tmpdir(), "freshmap-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
process.on("SIGINT", () => process.exit(130));
const output = (program, args, cwd = scratch) =>
  execFileSync(program, args, { cwd, encoding: "utf8", maxBuffer: 1 << 30, stdio: "pipe" });

console.error("Building freshmap, cloning the repository and installing codesight…");
output(process.execPath, ["run", "build"], checkout);
const [root, peerRoot] = [join(scratch, "repo"), join(scratch, "peer")];
for (const clone of [root, peerRoot]) output("git", ["clone", "-q", resolve(positionals[0]), clone]);
output("npm", ["install", "--prefix", scratch, "--ignore-scripts", "--no-audit", "--no-fund", "codesight@1.13.1"]);
// Files as new as git's index, or as freshmap's record of them, would be read again on every run.
await Bun.sleep(2100);
output("git", ["status"], root);

const bun = [process.execPath, "--no-env-file", "--no-install", "--config=/dev/null"];
const bin = join(checkout, JSON.parse(readFileSync(join(checkout, "package.json"), "utf8")).bin.freshmap);
const freshmap = (args, more) => ({ command: [...bun, bin, ...args], cwd: root, ...more });
const files = JSON.parse(output(bun[0], freshmap(["hash"]).command.slice(1), root)).data.files;
const sources = files.filter(({ path }) => /\.(?:[jt]sx?|py)$/.test(path)).sort((a, b) => a.size - b.size);
const { path: edited } = sources[sources.length >> 1];
let edits = 0;
const declaration = () => (edited.endsWith(".py") ? `class Edit${++edits}: pass` : `export class Edit${++edits} {}`);
const edit = () => appendFileSync(join(root, edited), `\n${declaration()}\n`);
edit();
const event = (name, more) => JSON.stringify({ session_id: "bench", cwd: root, hook_event_name: name, ...more });
const read = event("PostToolUse", { tool_name: "Read", tool_input: { file_path: join(root, edited) } });
writeFileSync(join(scratch, "empty.ts"), "");
writeFileSync(join(scratch, "list"), files.map(({ path }) => path).join("\0"));

const slow = {
  codesight: { command: ["node", join(scratch, "node_modules/.bin/codesight")], cwd: peerRoot },
  full: freshmap(["map"], { before: () => rmSync(join(root, ".freshmap"), { recursive: true, force: true }) }),
};
const quiet = {
  "git status": { command: ["git", "status", "--porcelain"], cwd: root },
  sha256sum: { command: ["xargs", "-0", "-a", join(scratch, "list"), "sha256sum"], cwd: root },
  "empty Bun script": { command: [...bun, join(scratch, "empty.ts")] },
  unchanged: freshmap(["map", "--incremental"]),
  query: freshmap(["query", "symbol", "Edit1"]),
  hash: freshmap(["hash"]),
  validate: freshmap(["validate", edited]),
  read: freshmap(["hook", "claude"], { input: read }),
  prompt: freshmap(["hook", "claude"], { input: event("UserPromptSubmit", { prompt: "Go on." }) }),
};
const busy = { edit: freshmap(["map", "--incremental"], { before: edit }) };

console.error("Timing…");
const jobs = { ...slow, ...quiet, ...busy };
const times = { ...medians(slow, 5), ...medians(quiet, 21), ...medians(busy, 21) };
const rows = [
  ["Full scan", "full", "codesight"],
  ["One file edited, `map --incremental`", "edit", "codesight", "git status"],
  ["Nothing changed, `map --incremental`", "unchanged", "git status"],
  ["Nothing changed, `query`", "query", "git status"],
  ["`hash`, whole tree", "hash", "sha256sum"],
  ["`validate`, one file", "validate", "empty Bun script"],
  ["Hook after a read", "read", "empty Bun script"],
  ["Hook at a prompt", "prompt", "empty Bun script"],
];

if (!values["no-scale"]) {
  const tenfold = join(scratch, "tenfold");
  const filter = (path) => !/^\.(?:git|freshmap)$/.test(basename(path));
  for (let copy = 0; copy < 10; copy++)
    cpSync(root, join(tenfold, `copy${copy}`), { recursive: true, verbatimSymlinks: true, filter });
  const html = ["render", "--format", "html", "--output", join(scratch, "map.html")];
  const fresh = { before: () => rmSync(join(scratch, "map.html"), { force: true }) };
  const scaled = {
    "one scan": freshmap(["map"]),
    scan10: freshmap(["map"], { cwd: tenfold }),
    "one page": freshmap(html, fresh),
    html10: freshmap(html, { ...fresh, cwd: tenfold }),
  };
  Object.assign(jobs, scaled);
  Object.assign(times, medians(scaled, 3));
  rows.push(["Ten copies, full scan", "scan10", "one scan"], ["Ten copies, HTML", "html10", "one page"]);
}

const memory = {};
for (const [name, job] of Object.entries(jobs)) memory[name] = Math.round(await peakMegabytes(job));
console.log(
  `${basename(resolve(positionals[0]))}: ${files.length} files, ${availableParallelism()} cores, Bun ${Bun.version}\n`,
);
console.log("| Work | Time | Peak memory | Ratio | To |\n|---|--:|--:|--:|---|");
for (const [title, name, ...peers] of rows) {
  for (const peer of peers) {
    const ratio = (times[name] / times[peer]).toPrecision(2);
    const beside = `${peer}: ${times[peer].toFixed(0)} ms${memory[peer] > 50 ? `, ${memory[peer]} MB` : ""}`;
    console.log(`| ${title} | ${times[name].toFixed(0)} ms | ${memory[name]} MB | ${ratio} | ${beside} |`);
  }
}
