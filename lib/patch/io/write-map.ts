// The main job: update the cache and the Markdown together, or only check the Markdown.

import { rmSync } from "node:fs";
import { Failure, quote } from "../../base/failure.ts";
import { sha256 } from "../../base/io/digest.ts";
import { holdBackCompiler } from "../../base/io/heap.ts";
import { timed } from "../../base/io/log.ts";
import { openProject, type Project } from "../../base/io/project.ts";
import { readIfPresent } from "../../base/io/read.ts";
import { pathFromRoot } from "../../base/io/safe-path.ts";
import { writeAtomically } from "../../base/io/write.ts";
import { memoized } from "../../base/memoized.ts";
import { decode } from "../../base/text.ts";
import type { DocumentOptions } from "../../render/document.ts";
import type { LastDocument } from "../../render/update-markdown.ts";
import type { Analyser } from "./analyser.ts";
import { failureMark, withMapLock } from "./cache-file.ts";
import {
  documentOptions,
  type OutputOptions,
  outputLocation,
  outputWrites,
  readOutput,
  siblingOutput,
} from "./output.ts";
import { computeUpdate, type Update, type UpdateData } from "./update.ts";
import type { CacheOptions } from "./update-flags.ts";

/** What to map. */
export interface MapOptions extends CacheOptions, OutputOptions {
  /** Parse only what has changed since the cache was written. */
  incremental?: boolean | undefined;
  /** Write nothing, and fail with `stale` if the output is out of date. */
  check?: boolean | undefined;
}

/** The result of `map`. */
export type MapData = UpdateData & { output: string };

async function documentOf(update: Update, options: DocumentOptions): Promise<string> {
  const [{ mapOf }, { renderDocument }] = await Promise.all([
    import("../snapshot.ts"),
    import("../../render/document.ts"),
  ]);
  return renderDocument(mapOf(await update.snapshot()), options);
}

/** The document, with the sections that have not changed taken from the last one. */
async function updated(update: Update, options: DocumentOptions, last: LastDocument | undefined) {
  const [{ mapOf }, { updateMarkdown }] = await Promise.all([
    import("../snapshot.ts"),
    import("../../render/update-markdown.ts"),
  ]);
  return updateMarkdown(mapOf(await update.snapshot()), options, last);
}

async function check(output: string, document: string): Promise<void> {
  const stored = readIfPresent(output);
  const { staleSections } = await import("../../render/stale-sections.ts");
  const sections = staleSections(stored ? decode(stored) : "", document);
  if (sections.length === 0) return;
  const problem = stored ? `is out of date in: ${sections.join(", ")}` : "does not exist";
  throw new Failure("stale", `${quote(output)} ${problem}. Run the same command with --quiet in place of --check.`, {
    output,
    stale_sections: sections,
  });
}

/** Maps a project, and returns the Markdown beside the result. `raw` says that the caller will print it. */
export async function writeMap(
  analyser: Analyser,
  options: MapOptions & { raw?: boolean | undefined },
): Promise<{ data: MapData; markdown(): string; project: Project; update: Update }> {
  holdBackCompiler();
  const project = await openProject(options);
  const how = await documentOptions(analyser.languages, project, options, "markdown");
  const output = outputLocation(project, options.output);
  const request = {
    ...options,
    analyser,
    scan: options.incremental ? "sweep" : "full",
    output: pathFromRoot(project.root, output),
  } as const;

  if (options.check) {
    const update = await computeUpdate(project, request);
    const document = await documentOf(update, how);
    await check(output, document);
    return { data: { ...update.data, output }, markdown: () => document, project, update };
  }

  return withMapLock(project, options.lockTimeout, async () => {
    const current = readOutput(output, options.force);
    const digestOf = memoized((bytes: Buffer) => sha256(bytes));
    const textOf = memoized((bytes: Buffer) => decode(bytes));
    const meanwhile = async (): Promise<void> => {
      (await import("../../render/update-markdown.ts")).prepareMarkdown(how);
      if (!current || !options.incremental) return;
      digestOf(current);
      textOf(current);
    };
    const update = await computeUpdate(project, { ...request, meanwhile });
    const data = { ...update.data, output };
    if (data.full_scan) rmSync(failureMark(project), { force: true, recursive: true });
    // A part of the map that is only printed must not replace the whole one that is stored.
    if (options.raw && options.output === undefined && (options.budget ?? options.sections) !== undefined) {
      const part = await documentOf(update, how);
      writeAtomically(...(await update.writes(update.rendered)));
      return { data, markdown: () => part, project, update };
    }
    const key = sha256(JSON.stringify(how));
    const isLast = (bytes: Buffer | undefined): bytes is Buffer =>
      !!options.incremental &&
      !!bytes &&
      update.rendered?.options === key &&
      update.rendered.document === digestOf(bytes);
    const earlier = [current, update.sibling && siblingOutput(project, update.sibling, output)].find(isLast);
    const { layout, stale = [] } = update.rendered ?? {};
    if (current && earlier === current && stale.length === 0) {
      writeAtomically(...(await update.writes(update.rendered)));
      return { data, markdown: () => decode(current), project, update };
    }
    // A budget or a template of the user's may put any part of the map to any use.
    const isPlain = (options.budget ?? options.template ?? project.settings.template) === undefined;
    const last = earlier && layout ? { text: textOf(earlier), layout, stale } : undefined;
    const made = await timed("render", async () =>
      isPlain ? updated(update, how, last) : { text: await documentOf(update, how), layout: undefined },
    );
    const document = made.text;
    const bytes = Buffer.from(document);
    const rendered = { options: key, document: sha256(bytes), layout: made.layout };
    const documentWrites = outputWrites(output, current, bytes);
    // After `patch`, the cache is current but its document is not. Store the document's digest, so that later runs skip rendering.
    const news = (documentWrites.length > 0 && update.rendered === null) || stale.length > 0;
    await timed("store", async () => writeAtomically(...(await update.writes(rendered, news)), ...documentWrites));
    return { data, markdown: () => document, project, update };
  });
}
