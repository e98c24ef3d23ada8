// Output for another program to read.
import { log } from "../../base/io/log.ts";

/** The rows alone, one a line. The caveats go to standard error. */
export async function bareLines(rows: readonly string[], caveats: readonly string[]): Promise<string> {
  for (const caveat of caveats) await log("warn", caveat);
  return rows.map((row) => `${row}\n`).join("");
}
