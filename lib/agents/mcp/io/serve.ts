// Serves one client on standard input and output.
// The SDK is imported statically throughout: the bytecode build would load a second copy of it for an `import()`.
import { StdioServerTransport, serveStdio } from "#mcp-stdio";
import { openProject } from "../../../base/io/project.ts";
import { sessionFolder, startedInPlugin } from "./plugin-root.ts";
import { Reader } from "./read.ts";
import { createServer, type ServerOptions } from "./server.ts";

/** Resolves when the client has gone. */
export async function serve(given: ServerOptions): Promise<void> {
  const opened = given.root === undefined && startedInPlugin() ? undefined : await openProject(given);
  const options = (): ServerOptions =>
    opened ? { ...given, root: opened.root, stateDir: opened.stateDir } : { ...given, root: sessionFolder() };
  const reader = new Reader(options);
  const transport = new StdioServerTransport();
  serveStdio(() => createServer(options, given.budget, reader), { transport });
  // A cancellation may cross its answer, which the client then drops. The SDK passes on only those that come in time.
  const { onmessage } = transport;
  transport.onmessage = (message) => {
    if ("method" in message && message.method === "notifications/cancelled") reader.cancel(message.params?.requestId);
    onmessage?.(message);
  };
  await new Promise((resolve) => {
    process.stdin.once("end", resolve).once("close", resolve);
    process.stdout.once("error", resolve);
  });
}
