// `map`: hash, patch and render in one process, under one lock.
import { Failure, quote } from "../lib/failure.ts";
import { refuseTogether } from "../lib/input/flags.ts";
import { defineCommand, type Main } from "../lib/io/command.ts";
import { readRequest } from "../lib/io/input.ts";
import { OUTPUT_FLAGS } from "../lib/io/map/output.ts";
import { cacheOptions, summarizeUpdate, UPDATE_FLAGS } from "../lib/io/map/update-flags.ts";
import { type MapData, type MapOptions, writeMap } from "../lib/io/map/write-map.ts";

export type { MapData, MapOptions };

/** Writes or checks a project's Markdown map. Without `incremental` it is a full scan, which trusts no cache. */
export async function map(options: MapOptions = {}): Promise<MapData> {
  return (await writeMap(options)).data;
}

/** The command. */
export const main: Main = defineCommand({
  name: "map",
  description: "Writes the project's Markdown map, by default to <state-dir>/<project name>.md.",
  usage: ["[ROOT] [--output FILE]", "[ROOT] [--output FILE] --incremental [-]", "[ROOT] [--output FILE] --check"],
  examples: ["freshmap map . --output MAP.md", 'freshmap map --incremental --changed-files "src/a.ts,src/b.ts"'],
  flags: {
    incremental: { type: "boolean", help: "Parse only the files that have changed" },
    check: { type: "boolean", help: "Write nothing, and fail if the output is out of date" },
    ...OUTPUT_FLAGS,
    ...UPDATE_FLAGS,
  },
  async run({ flags, operands }) {
    const [root, extra] = [...operands.filter((operand) => operand !== "-"), ...(flags.root ? [flags.root] : [])];
    if (extra !== undefined) throw new Failure("usage", `map takes one project, and ${quote(extra)} is a second.`);
    refuseTogether(flags, "check", ["force"]);
    const request = await readRequest(
      { flags: { ...flags, root }, operands: operands.filter((operand) => operand === "-") },
      false,
    );
    const options: MapOptions = { ...flags, ...(await cacheOptions(flags, request)) };
    const { data, markdown } = await writeMap(options);
    const summary = (): string =>
      flags.check ? `${data.output} is up to date.` : `${summarizeUpdate(data)}\nThe map is in ${data.output}`;
    return { data, summary, raw: flags.raw ? markdown() : undefined };
  },
});

if (import.meta.main) process.exit(await main(process.argv.slice(2)));
