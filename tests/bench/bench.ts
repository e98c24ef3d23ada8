// `bun run bench -- REPOSITORY [--only GROUPS]`: freshmap beside its peers, on a temporary clone. It prints a Markdown table.
import { availableParallelism } from "node:os";
import { basename, resolve } from "node:path";
import { parseArgs } from "node:util";
import { GROUPS } from "./groups.ts";
import { build, clone, sampleOf } from "./workbench.ts";

const options = { only: { type: "string" }, "no-scale": { type: "boolean" } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const chosen = values.only?.split(",") ?? Object.keys(GROUPS).filter((name) => name !== "scale" || !values["no-scale"]);
if (positionals.length !== 1 || chosen.some((name) => !Object.hasOwn(GROUPS, name))) {
  console.error(`Usage: bun run bench -- /path/to/git/repository [--only ${Object.keys(GROUPS)}] [--no-scale]`);
  process.exit(2);
}

console.error("Building freshmap and cloning the repository…");
build();
const repository = resolve(positionals[0]);
const root = await clone(repository);
const sample = sampleOf(root);

console.log(
  `${basename(repository)}: ${sample.paths.length} files, ${availableParallelism()} cores, Bun ${Bun.version}`,
);
console.log(`It edits ${sample.file}, and asks about ${sample.name}.\n`);
console.log("| Work | Time | Peak memory | Ratio | To |\n|---|--:|--:|--:|---|");
const megabytes = ({ mb }) => (mb ? `${mb.toFixed(0)} MB` : "");
for (const name of chosen) {
  for (const [title, own, peerName, peer] of await GROUPS[name]({ repository, root, ...sample })) {
    const beside = `${peerName}: ${peer.ms.toFixed(0)} ms${peer.mb > 100 ? `, ${megabytes(peer)}` : ""}`;
    const cells = [title, `${own.ms.toFixed(0)} ms`, megabytes(own), (own.ms / peer.ms).toPrecision(2), beside];
    console.log(`| ${cells.join(" | ")} |`);
  }
}
