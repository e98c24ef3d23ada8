// The two settings that a hook needs at every read and write. Checking all of freshmap.json would be a quarter of its
// cost, and a mistake in another setting must not lift protection.
import { join } from "node:path";
import type { Settings } from "../../../base/input/settings.ts";
import { readProjectDocument } from "../../../base/io/project.ts";
import { statusOf } from "../../../base/io/safe-path.ts";
import { objectOf, type Payload, textsOf } from "../event.ts";

async function parsed(text: string): Promise<Payload> {
  try {
    return objectOf(JSON.parse(text));
  } catch {
    return objectOf((await import("../../../base/input/json.ts")).parseJsonc(text, "freshmap.json"));
  }
}

/** What is protected and where the map is, as far as that can be read. */
export async function pathSettings(root: string): Promise<Settings> {
  try {
    const text = statusOf(join(root, "freshmap.json")) ? readProjectDocument(root, "freshmap.json") : "";
    if (!/protected_paths|approve_on_terminal_only|output/.test(text)) return {};
    const { protected_paths, approve_on_terminal_only, output } = await parsed(text);
    // A glob is a mistake that `orchestrate` reports. Until it is mended, the folder before it is protected.
    const folders = textsOf(...[protected_paths].flat()).map((path) => path.replace(/[^/]*(?:[*?]|\{.*,).*/, ""));
    return {
      protected_paths: textsOf(...folders),
      approve_on_terminal_only: approve_on_terminal_only === true,
      output: textsOf(output)[0],
    };
  } catch {
    return {};
  }
}
