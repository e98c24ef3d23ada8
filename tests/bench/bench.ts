// `bun run bench -- REPOSITORY`: freshmap beside its peers, on a temporary clone. It prints Markdown tables.
import { availableParallelism, cpus } from "node:os";
import { basename, resolve } from "node:path";
import { parseArgs } from "node:util";
import { GROUPS, USUAL } from "./groups.ts";
import { surfaces } from "./surfaces.ts";
import { build, clone, sampleOf, settings } from "./workbench.ts";

const [text, flag] = [{ type: "string" }, { type: "boolean" }];
const options = { only: text, peers: text, "no-peers": flag, "no-build": flag, deno: flag, cpu: flag };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const known = [...Object.keys(GROUPS), "surfaces"];
const chosen = values.only?.split(",") ?? USUAL;
if (positionals.length !== 1 || chosen.some((name) => !known.includes(name))) {
  console.error(`Usage: bun run bench -- /path/to/git/repository
  --only LIST   Some of ${known} (default: ${USUAL})
  --cpu         Compares CPU times, as on a busy machine
  --peers DIR   Where the peers are installed, and kept
  --no-peers    Installs and runs none
  --no-build    Uses dist/ as it is
  --deno        Runs freshmap on Deno`);
  process.exit(2);
}
Object.assign(settings, {
  peers: values["no-peers"] ? undefined : resolve(values.peers ?? settings.peers),
  deno: values.deno,
});

console.error("Building freshmap and cloning the repository…");
if (!values["no-build"]) build();
const repository = resolve(positionals[0]);
const root = await clone(repository);
const sample = { repository, root, ...sampleOf(root) };

const runtime = values.deno ? "Deno" : `Bun ${Bun.version}`;
const machine = `${availableParallelism()} cores (${cpus()[0].model})`;
console.log(`${basename(repository)}: ${sample.paths.length} files, ${machine}, ${runtime}`);
console.log(`It edits ${sample.file}, and asks about ${sample.name} and ${sample.names.length - 1} other names.`);

const clock = values.cpu ? "cpu" : "ms";
const ms = (time) => (time === undefined ? "" : `${time.toFixed(0)} ms`);
const printRow = (...cells) => console.log(`| ${cells.join(" | ")} |`);

const groups = chosen.filter((name) => name in GROUPS);
if (groups.length > 0) {
  console.log(`\n| Work | Time | CPU | Memory | Ratio${values.cpu ? " of CPU" : ""} | Target | Ratio to |`);
  console.log("|---|--:|--:|--:|--:|--:|---|");
}
for (const name of groups) {
  for (const [title, own, peerName, peer, target = ""] of await GROUPS[name](sample)) {
    const ratio = peer ? Number((own[clock] / peer[clock]).toPrecision(2)) : "";
    const to = peer ? `${peerName}: ${ms(peer[clock])}` : "";
    printRow(title, ms(own.ms), ms(own.cpu), `${own.mb.toFixed(0)} MB`, ratio, target, to);
  }
}

if (chosen.includes("surfaces")) {
  const results = await surfaces(sample);
  console.log(`\n| Work${values.cpu ? ", CPU time" : ""} | ${Object.keys(results).join(" | ")} |`);
  console.log("|---|--:|--:|--:|--:|");
  for (const title of Object.keys(results.Command))
    printRow(title, ...Object.values(results).map((each) => ms(each[title]?.[clock])));
}
process.exit(0);
