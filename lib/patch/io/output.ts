// The document that is written: its options, its place, and the guard against overwriting someone else's file.

import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { Failure, quote } from "../../base/failure.ts";
import type { Flags } from "../../base/input/flags.ts";
import { type Project, readProjectDocument, refuseLink } from "../../base/io/project.ts";
import { readDocument, readIfPresent } from "../../base/io/read.ts";
import { readOwnFile } from "../../base/io/runtime.ts";
import { leadsToSecret, pathFromRoot, statusOf, toProjectPath, writeLocation } from "../../base/io/safe-path.ts";
import { type FileWrite, removeAbandoned, writeFailure } from "../../base/io/write.ts";
import type { Languages } from "../../model/languages.ts";
import type { DocumentOptions } from "../../render/document.ts";
import type { LinkTarget } from "../../render/html/links.ts";
import { isMarked } from "../../render/marker.ts";
import { statePaths } from "./cache-file.ts";

/** The flags of commands that write the map. */
export const OUTPUT_FLAGS = {
  output: { type: "string", short: "o", value: "FILE", help: "Write the map to this file" },
  force: { type: "boolean", help: "Overwrite a file that freshmap did not write" },
  raw: { type: "boolean", help: "Print the bare document" },
  budget: { type: "integer", value: "TOKENS", help: "Keep the map within this many tokens" },
  sections: { type: "list", value: "NAMES", help: "Only these sections, separated by commas" },
  template: { type: "string", value: "FILE", help: "A Mustache template for the Markdown" },
} as const satisfies Flags;

/** The options that those flags give. */
export interface OutputOptions {
  /** Relative to the current folder. */
  output?: string | undefined;
  force?: boolean | undefined;
  budget?: number | undefined;
  sections?: readonly string[] | undefined;
  /** A template's path, relative to the current folder. */
  template?: string | undefined;
  /** Where the HTML page links to: a base URL, or an editor. */
  links?: string | undefined;
}

/** The HTML page's template, with its style and script in place. */
function pageTemplate(): string {
  const read = (name: string): string => readOwnFile(`templates/html/${name}`);
  return read("page.mustache").replace(/\{\{> (\S+)\}\}\n/g, (_, name: string) => read(name));
}

const EDITORS = ["vscode", "cursor", "windsurf", "zed"];

function linkTarget({ root }: Project, given = "vscode"): LinkTarget | undefined {
  if (EDITORS.includes(given)) return { editor: given, root };
  if (/^https?:\/\/./.test(given)) return { base: given };
  if (given === "none") return undefined;
  throw new Failure(
    "usage",
    `--links takes an http(s) URL, none, or one of ${EDITORS.join(", ")}, and not ${quote(given)}.`,
  );
}

/** Checks the options and reads the template: the one named, else the one in freshmap.json, else freshmap's own. */
export async function documentOptions(
  kinds: Languages,
  project: Project,
  options: OutputOptions,
  format: DocumentOptions["format"],
): Promise<DocumentOptions> {
  const { sections, budget } = options;
  if (sections) (await import("../../render/section-names.ts")).chooseSections(sections);
  const misplaced = (["template", "budget"] as const).find(
    (name) => format !== "markdown" && options[name] !== undefined,
  );
  if (misplaced) throw new Failure("usage", `--${misplaced} is for Markdown only.`);
  if (format === "html")
    return { format, kinds, template: pageTemplate(), sections, links: linkTarget(project, options.links) };
  if (options.links !== undefined) throw new Failure("usage", "--links is for HTML only.");
  if (format !== "markdown") return { format, kinds, template: "", sections };
  const configured = project.settings.template;
  const template =
    options.template !== undefined
      ? readDocument(options.template)
      : configured
        ? readProjectDocument(project.root, configured)
        : readOwnFile("templates/map.md");
  if (template.trim() === "")
    throw new Failure("bad_input", `The template ${quote(options.template ?? configured ?? "")} is empty.`);
  return { format, kinds, template, sections, budget };
}

const defaultOutput = ({ stateDir, name }: Project): string => join(stateDir, `${name}.md`);

/** What another work tree has at the place of this one's output. */
export function siblingOutput(project: Project, sibling: Project, output: string): Buffer | undefined {
  if (output === defaultOutput(project)) return readIfPresent(defaultOutput(sibling));
  const inside = pathFromRoot(project.root, output);
  return inside === undefined ? undefined : readIfPresent(join(sibling.root, inside));
}

/** The real path to write to: the one given, else that of the setting `output`, else `<state-dir>/<project name>.md`. */
export function outputLocation(project: Project, named: string | undefined): string {
  const { root, settings } = project;
  // The settings may have come with the project, so they cannot lead out of it.
  const given = named ?? (settings.output && join(root, toProjectPath(root, settings.output)));
  const path = writeLocation(project.root, given ?? refuseLink(defaultOutput(project)));
  const inside = pathFromRoot(project.root, path);
  const secret = given !== undefined && inside !== undefined && leadsToSecret(project.root, inside);
  if (secret || Object.values(statePaths(project)).includes(path)) {
    throw new Failure(
      "unsafe_path",
      `${quote(path)} is a secret file, or git's or freshmap's own. Name another output.`,
      { path },
    );
  }
  return path;
}

/** What the output file holds now. It fails if that is not freshmap's to overwrite. */
export function readOutput(path: string, force: boolean | undefined): Buffer | undefined {
  removeAbandoned(dirname(path));
  const status = statusOf(path);
  if (!status) return undefined;
  if (!status.isFile())
    throw new Failure("write_failed", `${quote(path)} is not a regular file. To print the map, use --raw.`, { path });
  const bytes = readIfPresent(path);
  if (force || status.size === 0 || (bytes && isMarked(bytes))) return bytes;
  throw new Failure(
    "foreign_output",
    `${quote(path)} was not written by freshmap. Name another file, or add --force.`,
    { path },
  );
}

/** The write that puts a document in place; none if it is there already. */
export function outputWrites(path: string, current: Buffer | undefined, content: Buffer): FileWrite[] {
  if (current?.equals(content)) return [];
  try {
    mkdirSync(dirname(path), { recursive: true });
  } catch (error) {
    throw writeFailure(path, error);
  }
  return [{ path, content }];
}
