// Wires `hook` into a host's settings.
import { isUtf8 } from "node:buffer";
import { join } from "node:path";
import { Failure, quote } from "../../../base/failure.ts";
import { sha256 } from "../../../base/io/digest.ts";
import { readOwnFile, selfCommand } from "../../../base/io/runtime.ts";
import { pathFromRoot, writeLocation } from "../../../base/io/safe-path.ts";
import type { Host } from "../../hosts/event.ts";
import { hostLine } from "../command-line.ts";
import { isWired, unwire, type Wiring, wire } from "../host-settings.ts";
import { type Edit, editsBetween, readExisting } from "./edits.ts";
import { type InstallPlan, type InstallRequest, inheritedFlags } from "./request.ts";

function bytesOf(text: string | undefined): Buffer | undefined {
  return text === undefined ? undefined : Buffer.from(text);
}

/** The edits that leave one settings file with this wiring, or with none. */
function rewire({ project }: InstallRequest, name: string, wiring: Wiring | undefined): Omit<InstallPlan, "line"> {
  const path = writeLocation(project.root, join(project.root, name));
  const label = quote(path);
  const bytes = readExisting(path);
  if (bytes && !isUtf8(bytes))
    throw new Failure("bad_input", `${label} is not UTF-8 text. Save it as UTF-8.`, { path });
  const current = bytes?.toString();
  if (!wiring && !current?.includes("freshmap")) return { edits: [] };
  if (wiring && isWired(current, wiring, label)) return { edits: [] };

  // Taking our entries out cannot tell an empty list that was there before from one that we made. Where that matters,
  // the earlier bytes are kept, under a name that fits only for as long as the rest of the file is unchanged.
  const keptFor = (stripped: string | undefined): string =>
    join(project.stateDir, `before-install-${sha256(JSON.stringify([name, stripped])).slice(0, 16)}`);
  const stripped = unwire(current, label);
  const kept = stripped === current ? undefined : readExisting(keptFor(stripped));
  const original = kept?.toString() ?? stripped;
  const notes: Edit[] = editsBetween(keptFor(stripped), kept, wiring && kept);
  if (!wiring) return { edits: editsBetween(path, bytes, bytesOf(original)), notes };

  const wired = wire(original, wiring, label);
  const undone = unwire(wired, label);
  if (undone !== original && !kept) notes.push(...editsBetween(keptFor(undone), undefined, bytesOf(original), 0o600));
  return { edits: editsBetween(path, bytes, Buffer.from(wired)), notes };
}

/** Plans the wiring of one host. With `shared`, it goes into the settings that a team commits. */
export function planHost(request: InstallRequest, host: Host, shared: boolean): InstallPlan {
  const launcher = selfCommand("scripts/freshmap");
  // The hook takes these from the root, so they still fit when the project is moved.
  const spell = (path: string): string => {
    const inside = pathFromRoot(request.project.root, path);
    return inside === undefined ? path : `./${inside}`;
  };
  const line = hostLine(launcher.at(-1) ?? "", [...launcher, "hook", host.id, ...inheritedFlags(request, spell)]);
  const template = readOwnFile(`templates/hooks/${host.id}.json`);
  const wiring: Wiring = JSON.parse(template, (key, value: unknown) => (key === "command" ? line : value));
  const chosen = request.remove ? undefined : host.settings.at(shared ? -1 : 0);
  // Wiring the shared file replaces the private wiring. The other way round, the team's file is not ours to change.
  const names = host.settings.filter((name) => request.remove || shared || name === chosen);
  const plans = names.map((name) => rewire(request, name, name === chosen ? wiring : undefined));
  return { line, edits: plans.flatMap(({ edits }) => edits), notes: plans.flatMap(({ notes }) => notes ?? []) };
}
