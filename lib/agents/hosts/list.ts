// The supported hosts. `hook`, `install` and their help are derived from this list.

import { Failure } from "../../base/failure.ts";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { copilot } from "./copilot.ts";
import { cursor } from "./cursor.ts";
import { gemini } from "./gemini.ts";
import { opencode } from "./opencode.ts";

/** Every host. */
export const HOSTS = [claude, cursor, codex, gemini, copilot, opencode] as const;

/** A host's name on the command line. */
export type HostId = (typeof HOSTS)[number]["id"];

/** The host with this id, or a usage failure. */
export function hostNamed(id: string | undefined): (typeof HOSTS)[number] {
  const host = HOSTS.find((each) => each.id === id);
  if (host) return host;
  throw new Failure("usage", `Name one host: ${HOSTS.map((each) => each.id).join(", ")}. See --help.`);
}
