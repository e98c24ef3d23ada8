// `render`: turns the cache into a document.

import { Failure, quote } from "../lib/base/failure.ts";
import { refuseTogether } from "../lib/base/input/flags.ts";
import { codeVersion } from "../lib/base/io/code-version.ts";
import { defineCommand, type Main } from "../lib/base/io/command.ts";
import { readRequest } from "../lib/base/io/input.ts";
import { log } from "../lib/base/io/log.ts";
import { openProject, type Project, type ProjectOptions } from "../lib/base/io/project.ts";
import { statusOf } from "../lib/base/io/safe-path.ts";
import { writeAtomically } from "../lib/base/io/write.ts";
import { languages } from "../lib/languages/list.ts";
import type { ProjectMap } from "../lib/model/project-map.ts";
import { statePaths, withMapLock, withPageLock } from "../lib/patch/io/cache-file.ts";
import {
  documentOptions,
  OUTPUT_FLAGS,
  type OutputOptions,
  outputLocation,
  outputWrites,
  readOutput,
} from "../lib/patch/io/output.ts";
import { readStored } from "../lib/patch/io/stored.ts";
import { SCAN_FLAGS } from "../lib/patch/io/update-flags.ts";
import { mapOf } from "../lib/patch/snapshot.ts";
import {
  type DocumentOptions as FullOptions,
  jsonDocument,
  pickParts,
  renderDocument as renderWith,
} from "../lib/render/document.ts";
import { chooseSections } from "../lib/render/section-names.ts";

/** How a map is to be rendered. */
export type DocumentOptions = Omit<FullOptions, "kinds">;

/** Renders a map. The same map and options give the same bytes. */
export function renderDocument(map: ProjectMap, options: DocumentOptions): Promise<string> {
  return renderWith(map, { ...options, kinds: languages });
}

/** The formats. */
export const FORMATS = ["markdown", "html", "json", "mermaid"] as const;

/** What to render. Without `output`, the document is returned, and the whole map also goes where the settings say. */
export interface RenderOptions extends ProjectOptions, OutputOptions {
  format?: DocumentOptions["format"] | undefined;
  /** Only return the document. */
  raw?: boolean | undefined;
  /** In seconds. */
  lockTimeout?: number | undefined;
}

/** The result of `render`: `output`, or the document under the name of its format. */
export type RenderData = Project["carried"] & {
  version: number;
  output?: string;
  markdown?: string;
  html?: string;
  mermaid?: string;
  map?: Partial<ProjectMap>;
};

/** Renders the cache as it is. It reads the project's files only for the page's column of access. */
export async function render(options: RenderOptions = {}): Promise<RenderData> {
  const { format = "markdown" } = options;
  const project = await openProject(options);
  const how = await documentOptions(languages, project, options, format);
  const { cache } = statePaths(project);
  const load = async (): Promise<[RenderData, ProjectMap]> => {
    const { header, snapshot } = readStored(languages, project, cache, "Run `freshmap patch` or `freshmap map` first.");
    if (header.extractor !== codeVersion())
      await log(
        "warn",
        "Another version of freshmap made this map, so it may differ from today's. Run `freshmap map`.",
      );
    else if (format === "html" && chooseSections(how.sections).includes("routes")) {
      const { storedAccess } = await import("../lib/query/io/stored-access.ts");
      how.accessOf = await storedAccess(project, snapshot, options.lockTimeout);
    }
    return [{ ...project.carried, version: header.version }, { ...mapOf(snapshot) }];
  };
  const isWholeMap = format === "markdown" && (options.budget ?? options.sections ?? options.template) === undefined;
  const isConfigured = project.settings.output !== undefined && isWholeMap && !options.raw;
  // With no cache this fails, before the lock would create a state folder.
  if ((options.output === undefined && !isConfigured) || !statusOf(cache)) {
    const [data, map] = await load();
    return {
      ...data,
      ...(format === "json" ? { map: pickParts(map, how.sections) } : { [format]: await renderDocument(map, how) }),
    };
  }
  const output = outputLocation(project, options.output);
  // Reading and writing under one lock is what keeps an older version from replacing a newer one.
  // Access can take seconds, and updates write no page, so they do not wait for one.
  return (format === "html" ? withPageLock : withMapLock)(project, options.lockTimeout, async () => {
    const current = readOutput(output, options.force);
    const [data, map] = await load();
    const document = await renderDocument(map, how);
    writeAtomically(...outputWrites(output, current, Buffer.from(document)));
    return { ...data, output, ...(options.output === undefined ? { markdown: document } : {}) };
  });
}

/** The command. */
export const main: Main = defineCommand({
  name: "render",
  description: "Renders the map's cache as Markdown, HTML, JSON or a Mermaid diagram.",
  usage: ["[-]"],
  examples: ["freshmap render --output MAP.md", "freshmap patch | freshmap render --raw --sections routes,models"],
  flags: {
    format: {
      type: "string",
      choices: FORMATS,
      help: "The format (default: markdown)",
    },
    links: { type: "string", value: "URL|EDITOR", help: "Where the HTML page links to (default: vscode)" },
    ...OUTPUT_FLAGS,
    "lock-timeout": SCAN_FLAGS["lock-timeout"],
  },
  async run(invocation) {
    const { flags } = invocation;
    refuseTogether(flags, "raw", ["output"]);
    const extra = invocation.operands.find((operand) => operand !== "-");
    if (extra !== undefined)
      throw new Failure("usage", `render takes no operand ${quote(extra)}. Name the project with --root.`);
    const { project } = await readRequest(invocation, true);
    const data = await render({ ...flags, ...project, lockTimeout: flags["lock-timeout"] });
    const document = (): string => data.markdown ?? data.html ?? data.mermaid ?? jsonDocument(data.map ?? {});
    const summary = (): string => (data.output ? `Version ${data.version} is in ${data.output}` : document().trimEnd());
    return { data, summary, raw: flags.raw ? document() : undefined };
  },
});

if (import.meta.main) process.exit(await main(process.argv.slice(2)));
