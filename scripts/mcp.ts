// `mcp`: serves the map, the queries and validated reads on standard input and output.
import { causeOf, Failure, quote } from "../lib/base/failure.ts";
import { defineCommand, type Main } from "../lib/base/io/command.ts";
import { projectOptions } from "../lib/base/io/input.ts";
import { log } from "../lib/base/io/log.ts";
import { type CacheOptions, SCAN_FLAGS } from "../lib/patch/io/update-flags.ts";
import { reside } from "./resident.ts";

/** What to serve. */
export interface McpOptions extends CacheOptions {
  /** The map's size in tokens, unless a call gives its own. */
  budget?: number | undefined;
  /** The session of the content cache (default: a new one). */
  session?: string | undefined;
}

const DEFAULT_BUDGET = 4000;

/** Serves one client, and resolves when it has gone. */
export async function mcp(given: McpOptions = {}): Promise<void> {
  const { budget = DEFAULT_BUDGET, session = `mcp/${crypto.randomUUID()}` } = given;
  const { serve } = await import("../lib/agents/mcp/io/serve.ts");
  await serve({ ...given, budget, session });
}

/** The command. */
export const main: Main = defineCommand({
  name: "mcp",
  description: "Serves the map, the queries and validated reads over MCP, on standard input and output.",
  usage: ["[--root DIR]"],
  examples: ['claude mcp add freshmap -- freshmap mcp --root "$PWD"'],
  flags: {
    budget: { type: "integer", value: "TOKENS", help: `The map's default size (default: ${DEFAULT_BUDGET})` },
    session: { type: "string", value: "ID", help: "Keep the record of reads under this id (default: a new one)" },
    ...SCAN_FLAGS,
  },
  async run({ flags, operands: [extra] }) {
    if (extra !== undefined)
      throw new Failure("usage", `mcp takes no operand ${quote(extra)}. Name the project with --root.`);
    const { budget, session, "strict-names": strictNames, "lock-timeout": lockTimeout } = flags;
    const options = { ...projectOptions(flags), budget, session, strictNames, lockTimeout };
    const served = reside(options).then((resident) => mcp(options).finally(() => resident.stop()));
    await served.catch(async (error: unknown) => {
      // A client keeps a server's standard error in its log, and drops an envelope.
      if (!process.stdout.isTTY) await log("error", causeOf(error));
      throw error;
    });
    return { exitCode: 0 };
  },
});

if (import.meta.main) process.exit(await main(process.argv.slice(2)));
