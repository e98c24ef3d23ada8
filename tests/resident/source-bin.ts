// What scripts/bin.js does when nothing is built. That file prefers dist/, which may have been built from older code.
import { packageRoot } from "../../lib/base/io/runtime.ts";
import { askResident } from "../../lib/resident/io/client.ts";

const exitCode = await askResident(packageRoot, process.argv.slice(2));
if (exitCode !== undefined) process.exit(exitCode);
await import("../../scripts/freshmap.ts");
