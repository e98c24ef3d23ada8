// The MCP server: its tools, and the map as a resource. No argument can name another root or a file to write.

import { toStandardJsonSchema } from "@valibot/to-json-schema";
import * as v from "valibot";
import { type CallToolResult, McpServer } from "#mcp";
import { failureEnvelope } from "../../../base/envelope.ts";
import type { Flag } from "../../../base/input/flags.ts";
import { openForReading } from "../../../base/io/project.ts";
import { ownVersion } from "../../../base/io/runtime.ts";
import { subfolderCaveats } from "../../../base/io/subfolder.ts";
import { printable } from "../../../base/text.ts";
import { summarizeDiff } from "../../../check/diff/report.ts";
import { checkText } from "../../../check/formats/text.ts";
import { type CheckOptions, runCheck } from "../../../check/io/check.ts";
import { diff } from "../../../check/io/diff.ts";
import { analyser } from "../../../languages/io/analyser.ts";
import { languages } from "../../../languages/list.ts";
import { updateCache } from "../../../patch/io/current-map.ts";
import { documentOptions, type OutputOptions } from "../../../patch/io/output.ts";
import type { CacheOptions } from "../../../patch/io/update-flags.ts";
import { mapOf } from "../../../patch/snapshot.ts";
import { KIND_FLAGS, KIND_NAMES, summarizeAnswer } from "../../../query/answer.ts";
import { caveatsOf } from "../../../query/caveats.ts";
import { IMPACT_FLAGS } from "../../../query/impact/lines.ts";
import { query } from "../../../query/io/query.ts";
import { QUERY_KINDS } from "../../../query/kinds/list.ts";
import { renderDocument } from "../../../render/document.ts";
import { SECTION_NAMES } from "../../../render/section-names.ts";
import type { Reader, ReaderOptions } from "./read.ts";

/** What one server serves. `budget` is the map's, unless a call gives its own. */
export type ServerOptions = CacheOptions & ReaderOptions & { budget: number };

const INSTRUCTIONS = `Every answer is checked against the disk first, so none is stale.
Call "map" to learn the project, and "query" rather than searching (${KIND_NAMES.join(", ")}).
After edits, "check" says what they broke and which tests to run, and "diff" what they changed and reach.
Read files with "read", and call "changes" before you rely on one that you read earlier.`;

// They write only freshmap's own caches.
const annotations = { readOnlyHint: true, openWorldHint: false };

const text = (about: string) => v.pipe(v.string(), v.minLength(1), v.description(about));
const positive = (about: string) => v.optional(v.pipe(v.number(), v.integer(), v.minValue(1), v.description(about)));

function flagSchema({ type, choices, help }: Flag): v.GenericSchema {
  const [string, number] = [choices ? v.picklist(choices) : v.string(), v.pipe(v.number(), v.minValue(0))];
  const schemas = { boolean: v.boolean(), string, list: v.array(string), number, integer: v.pipe(number, v.integer()) };
  return v.optional(v.pipe(schemas[type] as v.GenericSchema, v.description(help)));
}

const OPERANDS = QUERY_KINDS.map(({ name, usage }) => `${name}: ${usage}`);

const mapInput = v.strictObject({
  budget: positive("The most tokens to spend"),
  sections: v.optional(v.pipe(v.array(v.picklist(SECTION_NAMES)), v.minLength(1), v.description("Only these"))),
});
const queryInput = v.strictObject({
  kind: v.picklist(KIND_NAMES),
  text: v.optional(
    v.pipe(v.string(), v.description(`${OPERANDS.join("; ")}. A SYMBOL is name, Class.method, path#name or path:line`)),
    "",
  ),
  limit: positive("The most items in each list"),
  ...Object.fromEntries(Object.entries(KIND_FLAGS).map(([name, flag]) => [name, flagSchema(flag)])),
});
const switchOf = (about: string) => v.optional(v.pipe(v.boolean(), v.description(about)));
const reachInput = Object.fromEntries(Object.entries(IMPACT_FLAGS).map(([name, flag]) => [name, flagSchema(flag)]));
const mergeBase = switchOf("Compare with the commit where ref and HEAD parted");
const checkInput = v.strictObject({
  ref: v.optional(text("A branch, tag or commit (default: HEAD)")),
  merge_base: mergeBase,
  staged: switchOf("Judge what is staged, in place of the work tree"),
  with: v.optional(text("Another work tree's folder, or a ref: find what breaks only when its changes meet these")),
  all: switchOf("Judge the whole tree: dead requests, broken links, undocumented variables, unused code"),
  limit: positive("The most items in each list"),
  ...reachInput,
});
const diffInput = v.strictObject({
  ref: v.optional(text("A branch, tag or commit"), "HEAD"),
  merge_base: mergeBase,
  ...reachInput,
  impact: v.optional(
    v.pipe(v.boolean(), v.description("Add changed symbols, and the routes and tests that they reach")),
    true,
  ),
});
const readInput = v.strictObject({
  path: text("Relative to the project's root"),
  offset: positive("The first line, counted from 1"),
  limit: positive("The most lines"),
});

async function mapText(
  options: ServerOptions,
  { budget = options.budget, sections }: OutputOptions,
): Promise<string[]> {
  const project = await openForReading(options);
  const how = await documentOptions(languages, project, { budget, sections }, "markdown");
  const map = mapOf(await (await updateCache(analyser, project, options, "sweep")).snapshot());
  const caveats = [...subfolderCaveats(project.root), ...caveatsOf(map, [])];
  return [await renderDocument(map, how), ...caveats.map((caveat) => `Caveat: ${printable(caveat)}`)];
}

/** Findings are the answer that was asked for, so they are no failure of the tool. */
async function checkAnswer(options: CheckOptions): Promise<string> {
  const { data } = await runCheck(options);
  return checkText(data, options.only ?? "commands");
}

/** A failure is a result that the agent can read, with its code in front. */
async function result(work: Promise<string | string[]>): Promise<CallToolResult> {
  try {
    return { content: [await work].flat().map((each) => ({ type: "text", text: each })) };
  } catch (error) {
    const { data, error_message } = failureEnvelope(error);
    return { isError: true, content: [{ type: "text", text: `${data.code}: ${error_message}` }] };
  }
}

/** A server for one project and one connection. */
export function createServer(options: () => ServerOptions, budget: number, reader: Reader): McpServer {
  // A kind may have a `budget` flag of its own.
  const forQuery = () => ({ ...options(), budget: undefined });
  const server = new McpServer({ name: "freshmap", version: ownVersion() }, { instructions: INSTRUCTIONS });
  server.registerTool(
    "map",
    {
      description: `The project's routes, pages, models, types, components, variables and files, as Markdown. It keeps to ${budget} tokens by default, and says what it left out: ask for those sections, or raise the budget.`,
      inputSchema: toStandardJsonSchema(mapInput),
      annotations,
    },
    (input) => result(mapText(options(), input)),
  );
  server.registerTool(
    "query",
    {
      description: `Finds ${QUERY_KINDS.map(({ name, help }) => `${help} (${name})`).join(", ")}. A miss gives near matches.`,
      inputSchema: toStandardJsonSchema(queryInput),
      annotations,
    },
    (input) =>
      result(query({ ...forQuery(), ...input }).then((found) => summarizeAnswer({ ...found, limit: input.limit }))),
  );
  server.registerTool(
    "check",
    {
      description:
        "Says what the changes since a git ref have broken, as file:line: uses of what is gone, calls that no longer fit, requests with no route, lost guards. Then gives the commands that run the affected tests.",
      inputSchema: toStandardJsonSchema(checkInput),
      annotations,
    },
    ({ merge_base, ...input }) => result(checkAnswer({ ...forQuery(), ...input, mergeBase: merge_base })),
  );
  server.registerTool(
    "diff",
    {
      description:
        "Reviews the work tree against a git ref: routes, models and exports gained and lost, changed symbols, the routes and tests that they reach, changed guards and broken imports.",
      inputSchema: toStandardJsonSchema(diffInput),
      annotations,
    },
    ({ merge_base, ...input }) => result(diff({ ...forQuery(), ...input, mergeBase: merge_base }).then(summarizeDiff)),
  );
  server.registerTool(
    "read",
    {
      description:
        "A file of the project as it is on disk now, followed by the diffs of any files read earlier that have changed since. Secret files are refused.",
      inputSchema: toStandardJsonSchema(readInput),
      annotations,
    },
    (input, { mcpReq }) => result(reader.read(mcpReq, input.path, input)),
  );
  server.registerTool(
    "changes",
    {
      description:
        'Which of the files given by "read" have been changed or deleted since, with diffs. Each is told once.',
      inputSchema: toStandardJsonSchema(v.strictObject({})),
      annotations,
    },
    (_, { mcpReq }) => result(reader.changes(mcpReq)),
  );
  const mimeType = "text/markdown";
  server.registerResource(
    "map",
    "freshmap://map",
    { description: "The project's map", mimeType },
    async ({ href }) => ({
      contents: [{ uri: href, mimeType, text: (await mapText(options(), {})).join("\n") }],
    }),
  );
  return server;
}
