// Replays real history against one state folder, with seeded kills and a second writer. After each commit the map
// must equal a fresh scan's, and every few commits so must a sample of symbol and search answers.
// Usage: bun run soak -- [--commits 200] [--seed 1] REPOSITORY...
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { parseArgs } from "node:util";
import fc from "fast-check";

const { values, positionals } = parseArgs({
  options: { commits: { type: "string", default: "200" }, seed: { type: "string", default: "1" } },
  allowPositionals: true,
});
const BIN = ["--no-env-file", "--no-install", "--config=/dev/null", join(import.meta.dirname, "../../scripts/bin.js")];
const COMMITS_BETWEEN_SAMPLES = 8;

/** What befalls one update: when it is killed, in ms, and what runs beside it. */
const mishap = fc.record({
  killAfter: fc.oneof(fc.constant(undefined), fc.integer({ min: 30, max: 350 })),
  beside: fc.constantFrom(undefined, ["patch"], ["query", "callers", "main"], ["query", "search", "user"]),
  pick: fc.nat(),
});

async function freshmap(root, state, args, killAfter) {
  const child = spawn(process.execPath, [...BIN, ...args, "--root", root, "--state-dir", state], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const timer = killAfter && setTimeout(() => child.kill("SIGKILL"), killAfter);
  const [output, [code]] = await Promise.all([text(child.stdout), once(child, "exit")]);
  clearTimeout(timer);
  if (code === null && killAfter) return undefined;
  if (code !== 0) throw new Error(`${args.join(" ")} exited with ${code}: ${output}`);
  return JSON.parse(output).data;
}

/** The questions about one of the project's symbols. */
async function sample(root, state, pick) {
  const { map } = await freshmap(root, state, ["render", "--format", "json", "--sections", "symbols,types"]);
  const declared = [...map.symbols, ...map.types];
  const { name, file } = declared[pick % declared.length] ?? {};
  return name
    ? [
        ["callers", name],
        ["impact", file],
        ["search", name],
      ]
    : [];
}

async function soak(repository, work) {
  const [root, kept, fresh] = ["repo", "kept", "fresh"].map((name) => join(work, name));
  const git = (...args) => execFileSync("git", args, { cwd: args[0] === "clone" ? work : root, encoding: "utf8" });
  git("clone", "--quiet", "--shared", "--no-checkout", repository, root);
  const commits = git("rev-list", "--first-parent", "--reverse", `-${values.commits}`, "HEAD").trim().split("\n");
  const mishaps = fc.sample(mishap, { seed: Number(values.seed), numRuns: commits.length });
  const result = { repository: basename(repository), commits: commits.length, kills: 0, answers: 0, differences: [] };
  for (const [at, commit] of commits.entries()) {
    const { killAfter, beside, pick } = mishaps[at];
    git("checkout", "--quiet", "--force", commit);
    const writers = [["map", "--incremental"], ...(beside ? [beside] : [])];
    const survivors = await Promise.all(
      writers.map((args, index) => freshmap(root, kept, args, index === pick % writers.length ? killAfter : undefined)),
    );
    if (survivors.includes(undefined)) result.kills++;
    const updated = await freshmap(root, kept, ["map", "--incremental"]);
    rmSync(fresh, { recursive: true, force: true });
    const scanned = await freshmap(root, fresh, ["map"]);
    if (!readFileSync(updated.output).equals(readFileSync(scanned.output))) result.differences.push(`${commit} map`);
    for (const question of at % COMMITS_BETWEEN_SAMPLES === 0 ? await sample(root, fresh, pick) : []) {
      const answers = [];
      for (const state of [kept, fresh]) {
        const { state_dir, version, ...answer } = await freshmap(root, state, ["query", ...question]);
        answers.push(JSON.stringify(answer));
      }
      result.answers++;
      if (answers[0] !== answers[1]) result.differences.push(`${commit} ${question.join(" ")}`);
    }
  }
  return result;
}

for (const repository of positionals) {
  const work = mkdtempSync(join(tmpdir(), "freshmap-soak-"));
  try {
    const result = await soak(resolve(repository), work);
    console.log(JSON.stringify(result));
    if (result.differences.length > 0) process.exitCode = 1;
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}
