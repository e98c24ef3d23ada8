// `bun run bench -- REPOSITORY`: freshmap beside its peers, on a temporary clone. It prints a Markdown table.
import { availableParallelism } from "node:os";
import { basename, resolve } from "node:path";
import { parseArgs } from "node:util";
import { GROUPS, QUICK } from "./groups.ts";
import { build, clone, sampleOf, settings } from "./workbench.ts";

const [text, flag] = [{ type: "string" }, { type: "boolean" }];
const options = { only: text, quick: flag, peers: text, "no-peers": flag, "no-build": flag, deno: flag };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const chosen = values.only?.split(",") ?? (values.quick ? QUICK : Object.keys(GROUPS));
if (positionals.length !== 1 || chosen.some((name) => !Object.hasOwn(GROUPS, name))) {
  console.error(`Usage: bun run bench -- /path/to/git/repository [--quick | --only ${Object.keys(GROUPS)}]
  --quick       Leaves out all but ${QUICK}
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
const sample = sampleOf(root);

const runtime = values.deno ? "Deno" : `Bun ${Bun.version}`;
console.log(`${basename(repository)}: ${sample.paths.length} files, ${availableParallelism()} cores, ${runtime}`);
console.log(`It edits ${sample.file}, and asks about ${sample.name} and ${sample.names.length - 1} other names.\n`);
console.log("| Work | Time | CPU | Memory | Ratio | Of CPU | To |\n|---|--:|--:|--:|--:|--:|---|");
const ms = (time) => `${time.toFixed(0)} ms`;
for (const name of chosen) {
  for (const [title, own, peerName, peer] of await GROUPS[name]({ repository, root, ...sample })) {
    const ratios = ["ms", "cpu"].map((field) => (peer ? Number((own[field] / peer[field]).toPrecision(2)) : ""));
    const cells = [title, ms(own.ms), ms(own.cpu), own.mb ? `${own.mb.toFixed(0)} MB` : "", ...ratios];
    console.log(`| ${cells.join(" | ")} | ${peer ? `${peerName}: ${ms(peer.ms)}` : ""} |`);
  }
}
process.exit(0);
