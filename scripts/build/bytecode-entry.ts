// The entry of the bytecode build. Loaded by bin.js it is the command, and started by itself it is the parser.
if (process.argv[1] === import.meta.filename) import("../../lib/query/index/io/parser-child.ts");
else import("../freshmap.ts");
