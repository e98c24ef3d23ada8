// Puts freshmap's MCP server into a host's list of servers in JSON, and takes it out.
import { isDeepStrictEqual } from "node:util";
import { getNodeValue, type Node } from "jsonc-parser";
import { objectAt, splitBom } from "./host-settings.ts";
import { append, isBare, remove, treeOf, valueAt } from "./json-edit.ts";

/** How a host starts the server. */
export interface Server {
  command: string;
  args: string[];
}

/** The server's entry in one format of settings. Undefined is no file, and `label` names the file in a failure. */
export interface ServerList {
  /** Text that is in every entry that `install` wrote. */
  mark: string;
  /** Who wrote the entry named `freshmap`, if there is one, and whether it starts this server. */
  find(file: string | undefined, server: Server, label: string): "none" | "theirs" | "outdated" | "current";
  add(file: string | undefined, server: Server, label: string): string;
  /** The file without the entry that `install` wrote; undefined if nothing else is left. */
  strip(file: string | undefined, label: string): string | undefined;
}

/** Tells the entry that `install` wrote from one that the user did. */
const MARK = { INSTALLED_BY: "freshmap" };

function entryIn(text: string, label: string): Node | undefined {
  return text.trim() === "" ? undefined : valueAt(objectAt(text, "mcpServers", label), "freshmap");
}

function isOurs(entry: Node): boolean {
  return valueAt(valueAt(entry, "env"), "INSTALLED_BY")?.value === MARK.INSTALLED_BY;
}

/** `mcpServers` in a JSON file. */
export const jsonServers: ServerList = {
  mark: "INSTALLED_BY",
  find(file, server, label) {
    const entry = entryIn(splitBom(file ?? "")[1], label);
    if (!entry) return "none";
    if (!isOurs(entry)) return "theirs";
    const { command, args } = getNodeValue(entry);
    return isDeepStrictEqual({ command, args }, server) ? "current" : "outdated";
  },
  add(file, server, label) {
    const [bom, text] = splitBom(file ?? "");
    const freshmap = { ...server, env: MARK };
    if (text.trim() === "") return `${bom}${JSON.stringify({ mcpServers: { freshmap } }, null, 2)}\n`;
    const servers = objectAt(text, "mcpServers", label);
    return (
      bom +
      (servers ? append(text, servers, freshmap, "freshmap") : append(text, treeOf(text), { freshmap }, "mcpServers"))
    );
  },
  strip(file, label) {
    let [bom, text] = splitBom(file ?? "");
    const entry = entryIn(text, label);
    if (!entry || !isOurs(entry)) return file;
    text = remove(text, entry);
    const servers = objectAt(text, "mcpServers", label);
    if (servers && isBare(text, servers)) text = remove(text, servers);
    return /^\s*\{\s*\}\s*$/.test(text) ? undefined : bom + text;
  },
};
