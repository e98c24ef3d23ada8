// The plugin that `install` writes for a host that has no command hooks.
import type { Server } from "./mcp-settings.ts";

const MARK = "// Written by `freshmap install`, which replaces it. Remove this line to keep your own changes.\n";
const NO_SERVER = /^const SERVER = null;$/m;

/** Whether `install` wrote the file. */
export function isInstalledPlugin(file: string): boolean {
  return file.replace(/^\uFEFF/, "").startsWith(MARK.trimEnd());
}

/** Whether an installed plugin registers the MCP server. */
export function pluginHasServer(file: string): boolean {
  return !NO_SERVER.test(file);
}

/** The template, with this machine's commands in it. */
export function pluginFile(template: string, line: string, server: Server | undefined): string {
  const words = server ? [server.command, ...server.args] : null;
  return (
    MARK +
    template
      .replace(NO_SERVER, () => `const SERVER = ${JSON.stringify(words)};`)
      .replace(/^const COMMAND = .*$/m, () => `const COMMAND = ${JSON.stringify(line)};`)
  );
}
