// Puts freshmap's MCP server into a host's list of servers in TOML, and takes it out.
import { isDeepStrictEqual } from "node:util";
import { parse, TomlError } from "smol-toml";
import { causeOf, Failure } from "../../base/failure.ts";
import { objectOf, type Payload } from "../hosts/event.ts";
import { splitBom } from "./host-settings.ts";
import type { ServerList } from "./mcp-settings.ts";

const HEADER = "[mcp_servers.freshmap] # freshmap install";

/** A table of ours, or one that the host has added under it: the line break before it, its header and its settings. */
const OUR_TABLES =
  /(?:\r?\n)?^\[mcp_servers\.freshmap[.\]].*(?:\r?\n|$)(?:(?:[ \t]*\r?\n)*[ \t]*[^\s[#].*(?:\r?\n|$))*/gm;

function entryIn(file: string, label: string): Payload | undefined {
  try {
    const { freshmap } = objectOf(parse(splitBom(file)[1]).mcp_servers);
    return freshmap === undefined ? undefined : objectOf(freshmap);
  } catch (error) {
    const cause = causeOf(error).split("\n")[0];
    const place = error instanceof TomlError ? `${label}, line ${error.line}` : label;
    throw new Failure("bad_input", `${place}: ${cause}. Mend the file, or edit its [mcp_servers] by hand.`);
  }
}

/** `[mcp_servers]` in a TOML file. */
export const tomlServers: ServerList = {
  mark: HEADER,
  find(file = "", server, label) {
    const entry = entryIn(file, label);
    if (!entry) return "none";
    if (!file.includes(HEADER)) return "theirs";
    return isDeepStrictEqual({ command: entry.command, args: entry.args }, server) ? "current" : "outdated";
  },
  add(file, { command, args }, label) {
    const eol = file?.includes("\r\n") ? "\r\n" : "\n";
    const table = [HEADER, `command = ${JSON.stringify(command)}`, `args = ${JSON.stringify(args)}`, ""].join(eol);
    const added = file ? file + eol + table : table;
    // An inline table of servers cannot be added to.
    entryIn(added, label);
    return added;
  },
  strip(file, label) {
    if (!file?.includes(HEADER)) return file;
    const text = file.replace(OUR_TABLES, "");
    entryIn(text, label);
    return text === "" ? undefined : text;
  },
};
