// Finds out which modules a piece of freshmap loads, in a process of its own.
import { checkout, start } from "../support/run.ts";

/** Runs the code in the checkout, and gives the paths of the modules loaded by then. */
export async function modulesLoadedBy(code) {
  const report = `${code};\nconsole.log(Object.keys(require.cache).join("\\n"));`;
  const { stdout, stderr, code: status } = await start([process.execPath, "-e", report], { cwd: checkout }).done;
  if (status !== 0) throw new Error(stderr);
  return stdout;
}
