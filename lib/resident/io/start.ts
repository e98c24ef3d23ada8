// Starts a project's resident process in the background.
import { packageRoot, startDetached } from "../../base/io/runtime.ts";
import { statusOf } from "../../base/io/safe-path.ts";
import { socketFolder, socketName } from "./address.ts";
import { connect } from "./connection.ts";

/** Starts one and does not wait, unless one is there, the project has no state, or there can be no socket. */
export async function startResident({ root, stateDir }: { root: string; stateDir: string }): Promise<void> {
  const folder = statusOf(stateDir) && socketFolder(true);
  if (!folder) return;
  const running = await connect(`${folder}/${socketName(packageRoot, root)}`);
  if (running) return running.close();
  startDetached("scripts/freshmap", ["resident", "--root", root, "--state-dir", stateDir]);
}
