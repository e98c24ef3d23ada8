// Runs a shell script in which `freshmap` is this checkout's.
import { chmodSync } from "node:fs";
import { dirname, join } from "node:path";
import { shellWord } from "../../lib/base/text.ts";
import { project } from "./project.ts";
import { bin, ENV, start } from "./run.ts";

/** A folder for the PATH, in which `freshmap` is this checkout's. */
export const commands = project({ freshmap: `#!/bin/sh\nexec ${bin().map(shellWord).join(" ")} "$@"\n` });
chmodSync(join(commands, "freshmap"), 0o755);

export function sh(script, cwd, input) {
  return start(["sh", "-ec", script], { cwd, input, env: { PATH: `${commands}:${ENV.PATH}`, HOME: dirname(cwd) } })
    .done;
}
