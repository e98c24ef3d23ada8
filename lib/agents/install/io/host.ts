// Wires `hook` and the MCP server into a host's settings.

import { isUtf8 } from "node:buffer";
import { join } from "node:path";
import { Failure, quote } from "../../../base/failure.ts";
import type { Skipped } from "../../../base/files/skipped.ts";
import { sha256 } from "../../../base/io/digest.ts";
import { hasOwnStateDir } from "../../../base/io/project.ts";
import { readIfPresent } from "../../../base/io/read.ts";
import { readOwnFile, selfCommand } from "../../../base/io/runtime.ts";
import { pathFromRoot, writeLocation } from "../../../base/io/safe-path.ts";
import { cameWithProject } from "../../../base/io/trust.ts";
import type { Host } from "../../hosts/event.ts";
import { hostLine } from "../command-line.ts";
import { type HookSettings, isWired, unwire, wire } from "../host-settings.ts";
import { jsonServers, type Server } from "../mcp-settings.ts";
import { tomlServers } from "../mcp-toml.ts";
import { isInstalledPlugin, pluginFile, pluginHasServer } from "../plugin-file.ts";
import { type Edit, editsBetween, readExisting } from "./edits.ts";
import { type InstallPlan, type InstallRequest, inheritedFlags } from "./request.ts";

function bytesOf(text: string | undefined): Buffer | undefined {
  return text === undefined ? undefined : Buffer.from(text);
}

/** Something that `install` puts into a settings file. One file may hold several. */
interface Part {
  /** The file's path from the root. */
  name: string;
  /** Whether the file has it as it should be. */
  isCurrent(file: string | undefined, label: string): boolean;
  strip(file: string | undefined, label: string): string | undefined;
  /** Undefined if it is to be taken out. */
  add: ((file: string | undefined, label: string) => string) | undefined;
}

function readSettings(root: string, name: string): { path: string; label: string; bytes: Buffer | undefined } {
  const path = writeLocation(root, join(root, name));
  const label = quote(path);
  const bytes = readExisting(path);
  if (!bytes || isUtf8(bytes)) return { path, label, bytes };
  throw new Failure("bad_input", `${label} is not UTF-8 text. Save it as UTF-8.`, { path });
}

/** The edits that leave one settings file with the parts that are to be added, and without the others. */
function rewire({ project }: InstallRequest, name: string, parts: readonly Part[]): Omit<InstallPlan, "line"> {
  const { path, label, bytes } = readSettings(project.root, name);
  const current = bytes?.toString();
  const adds = parts.some(({ add }) => add);
  if (!adds && !current?.includes("freshmap")) return { edits: [] };
  if (parts.every((part) => part.add && part.isCurrent(current, label))) return { edits: [] };
  const strip = (file: string | undefined) => parts.reduceRight((text, part) => part.strip(text, label), file);

  // Taking our entries out cannot tell an empty list that was there before from one that we made. Where that matters,
  // the earlier bytes are kept, under a name that fits only for as long as the rest of the file is unchanged.
  const keptFor = (stripped: string | undefined): string =>
    join(project.stateDir, `before-install-${sha256(JSON.stringify([name, stripped])).slice(0, 16)}`);
  const stripped = strip(current);
  const kept =
    stripped === current || cameWithProject(project.root, keptFor(stripped))
      ? undefined
      : readExisting(keptFor(stripped));
  const original = kept?.toString() ?? stripped;
  const notes: Edit[] = editsBetween(keptFor(stripped), kept, adds ? kept : undefined);
  if (!adds) return { edits: editsBetween(path, bytes, bytesOf(original)), notes };

  const wired = parts.reduce((text, { add }) => add?.(text, label) ?? text, original);
  const undone = strip(wired);
  if (undone !== original && !kept) notes.push(...editsBetween(keptFor(undone), undefined, bytesOf(original), 0o600));
  return { edits: editsBetween(path, bytes, bytesOf(wired)), notes };
}

function hookParts({ remove }: InstallRequest, host: Host, line: string, shared: boolean): Part[] {
  const template = readOwnFile(`templates/hooks/${host.id}.json`);
  const hookSettings: HookSettings = JSON.parse(template, (key, value: unknown) => (key === "command" ? line : value));
  const chosen = remove ? undefined : host.settings.at(shared ? -1 : 0);
  // Wiring the shared file replaces the private wiring. The other way round, the team's file is not ours to change.
  const names = host.settings.filter((name) => remove || shared || name === chosen);
  return names.map((name) => ({
    name,
    isCurrent: (file, label) => isWired(file, hookSettings, label),
    strip: unwire,
    add: name === chosen ? (file, label) => wire(file, hookSettings, label) : undefined,
  }));
}

function serverOf({ project, lang }: InstallRequest): Server {
  const [command, ...launcher] = selfCommand("scripts/freshmap");
  const stateDir = hasOwnStateDir(project) ? ["--state-dir", project.stateDir] : [];
  return {
    command,
    args: [...launcher, "mcp", "--root", project.root, ...stateDir, ...(lang ? ["--lang", lang] : [])],
  };
}

/** The server's part, if it is asked for or was installed before. An entry that the user wrote is theirs. */
function serverParts(request: InstallRequest, { mcpSettings: name }: Host, asked: boolean): [Part[], Skipped[]] {
  const { project, remove } = request;
  const adding = asked && !remove;
  const list = name.endsWith(".toml") ? tomlServers : jsonServers;
  // A file that we never wrote to is no reason to fail, whatever state it is in.
  if (!adding && !readIfPresent(join(project.root, name))?.includes(list.mark)) return [[], []];
  const server = serverOf(request);
  const { path, label, bytes } = readSettings(project.root, name);
  const found = list.find(bytes?.toString(), server, label);
  if (found === "theirs") return [[], adding ? [{ path, reason: 'it already has a server named "freshmap"' }] : []];
  if (found === "none" && !adding) return [[], []];
  const add = remove ? undefined : (file: string | undefined) => list.add(file, server, label);
  return [[{ name, isCurrent: () => found === "current", strip: list.strip, add }], []];
}

/** Plans a host's plugin. One that the user wrote is theirs. */
function planPlugin(request: InstallRequest, { id, mcpSettings }: Host, line: string, mcp: boolean): InstallPlan {
  const { path, bytes } = readSettings(request.project.root, mcpSettings);
  const current = bytes?.toString();
  if (current !== undefined && !isInstalledPlugin(current)) {
    return { line, edits: [], skipped: request.remove ? [] : [{ path, reason: "freshmap did not write it" }] };
  }
  const server = mcp || (current !== undefined && pluginHasServer(current)) ? serverOf(request) : undefined;
  const file = request.remove ? undefined : pluginFile(readOwnFile(`templates/hooks/${id}.js`), line, server);
  return { line, edits: editsBetween(path, bytes, bytesOf(file)) };
}

/** Plans the wiring of one host. With `shared`, its hooks go into the settings that a team commits. */
export function planHost(
  request: InstallRequest,
  host: Host,
  { shared = false, mcp = false }: { shared?: boolean | undefined; mcp?: boolean | undefined },
): InstallPlan {
  const launcher = selfCommand("scripts/freshmap");
  // The hook takes these from the root, so they still fit when the project is moved.
  const spell = (path: string): string => {
    const inside = pathFromRoot(request.project.root, path);
    return inside === undefined ? path : `./${inside}`;
  };
  const line = hostLine(launcher.at(-1) ?? "", [...launcher, "hook", host.id, ...inheritedFlags(request, spell)]);
  if (host.takesPlugin) return planPlugin(request, host, line, mcp);
  const [server, skipped] = serverParts(request, host, mcp);
  const byFile = Map.groupBy([...hookParts(request, host, line, shared), ...server], ({ name }) => name);
  const plans = [...byFile].map(([name, parts]) => rewire(request, name, parts));
  const notes = plans.flatMap((plan) => plan.notes ?? []);
  return { line, edits: plans.flatMap(({ edits }) => edits), notes, skipped };
}
