// Starts a project's resident process in the background.
import { packageRoot, selfCommand } from "../../base/io/runtime.ts";
import { statusOf } from "../../base/io/safe-path.ts";
import { socketFolder, socketName } from "./address.ts";
import { connect } from "./connection.ts";

/** Starts one and does not wait, unless one is there, the project has no state, or there can be no socket. */
export async function startResident({ root, stateDir }: { root: string; stateDir: string }): Promise<void> {
  const folder = statusOf(stateDir) && socketFolder(true);
  if (!folder) return;
  const running = await connect(`${folder}/${socketName(packageRoot, root)}`);
  if (running) return running.close();
  const [program, ...launcher] = selfCommand("scripts/freshmap");
  const args = [...launcher, "resident", "--root", root, "--state-dir", stateDir];
  const { spawn } = process.getBuiltinModule("node:child_process");
  const child = spawn(program, args, { cwd: "/", stdio: "ignore", detached: true });
  // Commands work without it.
  child.on("error", () => {}).unref();
}
