// The list of commands. Only the one that was asked for is loaded.
import { existsSync } from "node:fs";
import { Failure, quote } from "../lib/base/failure.ts";
import { type Main, reportFailure } from "../lib/base/io/command.ts";
import { writeStdout } from "../lib/base/io/stdio.ts";

const COMMANDS = new Map<string, [description: string, load: () => Promise<{ main: Main }>]>([
  ["map", ["Write or update the project's Markdown map", () => import("./map.ts")]],
  ["query", ["Search, or find a route, a symbol, its callers or a change's impact", () => import("./query.ts")]],
  ["check", ["Say what a change has broken, and which tests to run", () => import("./check.ts")]],
  ["diff", ["Show what the map gained and lost since a git ref", () => import("./diff.ts")]],
  ["hash", ["List and hash files, or verify a checksum list", () => import("./hash.ts")]],
  ["validate", ["Compare files with the content cache, and resync it", () => import("./validate.ts")]],
  ["patch", ["Apply changed files to the map's cache", () => import("./patch.ts")]],
  ["render", ["Render the cache as Markdown, HTML, JSON or Mermaid", () => import("./render.ts")]],
  ["orchestrate", ["Plan, run, cancel and resume a sequence of steps", () => import("./orchestrate.ts")]],
  ["install", ["Wire freshmap into a coding agent, git or cron", () => import("./install.ts")]],
  ["hook", ["Answer a coding agent's hook event", () => import("./hook.ts")]],
  ["resident", ["Keep a project in memory, so that other commands answer sooner", () => import("./resident.ts")]],
  ["mcp", ["Serve the map, queries and validated reads over MCP", () => import("./mcp.ts")]],
]);

async function overview(): Promise<string> {
  const { usageText } = await import("../lib/base/help.ts");
  const subCommands = Object.fromEntries(
    [...COMMANDS].map(([name, [description]]) => [name, { meta: { description } }]),
  );
  return usageText(
    { meta: { name: "freshmap", description: "Keeps coding agents on the truth about a project." }, subCommands },
    {
      FORMS: ["freshmap COMMAND [flags]", "freshmap ROOT [flags of map]"],
      EXAMPLES: ["freshmap map . --output MAP.md", 'freshmap query route "POST /api/links/42"'],
    },
  );
}

async function dispatch(args: string[]): Promise<number> {
  const [first, ...rest] = args;
  const topic = first === "help" ? COMMANDS.get(rest[0] ?? "")?.[1] : undefined;
  if (topic) return (await topic()).main(["--help"]);
  if (first === "--help" || first === "-h" || first === "help") {
    writeStdout(await overview());
    return 0;
  }
  const load = COMMANDS.get(first ?? "")?.[1];
  if (load) return (await load()).main(rest);
  if (first !== undefined && (/^-|\//.test(first) || existsSync(first))) return (await import("./map.ts")).main(args);
  const problem = first === undefined ? "Name a command or a project" : `${quote(first)} is no command and no folder`;
  throw new Failure("usage", `${problem}. The commands are ${[...COMMANDS.keys()].join(", ")}. See --help.`);
}

/** Runs a whole command line. */
export const runCommand: Main = (args) => dispatch(args).catch((error: unknown) => reportFailure(error, args));
