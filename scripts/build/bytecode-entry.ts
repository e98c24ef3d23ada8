// The entry of the bytecode build. Loaded by bin.js it is the command, and started by itself it is the parser.
export const running: Promise<unknown> =
  process.argv[1] === import.meta.filename
    ? import("../../lib/query/index/io/parser-child.ts")
    : import("../freshmap.ts").then((command) => command.running);
