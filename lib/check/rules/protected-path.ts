// A change to a file that the project protects.
import { joinPath } from "../../base/files/paths.ts";
import type { Settings } from "../../base/input/settings.ts";
import { type Comparison, has } from "../comparison.ts";
import type { Rule } from "../finding.ts";

const SETTINGS_FILE = "freshmap.json";

/** The settings before a change too, which could otherwise lift the protection of what it changes. */
async function settingsOf({ before, changed, settings }: Comparison): Promise<Settings[]> {
  if (!changed.has(SETTINGS_FILE)) return [settings];
  const { parseSettings } = await import("../../base/input/settings.ts");
  try {
    return [settings, parseSettings(before.read(SETTINGS_FILE))];
  } catch {
    return [settings];
  }
}

/** The rule. */
export const protectedPath: Rule = {
  name: "protected-path",
  severity: "warning",
  description: "A change to a protected file.",
  async ofChange(comparison) {
    const { before, after, changed } = comparison;
    const { contains, protectedPaths } = await import("../../orchestrate/protection.ts");
    const places = (await settingsOf(comparison)).flatMap(protectedPaths).map((path) => joinPath("", path));
    return [...changed.keys()]
      .filter((path) => places.some((place) => contains(place, path)))
      .map((file) => {
        const verb = !has(after, file) ? "removed" : has(before, file) ? "changed" : "added";
        return { file, line: 1, message: `This file is protected, and was ${verb}.`, cause: { file, line: 1 } };
      });
  },
};
