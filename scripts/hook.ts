// `hook`: answers an event from a host. It always exits 0, as a host reads other statuses as verdicts.

import { answerEvent } from "../lib/agents/hosts/io/answer.ts";
import { attempt, type HookOptions } from "../lib/agents/hosts/io/options.ts";
import { HOSTS, type HostId, hostNamed } from "../lib/agents/hosts/list.ts";
import { Failure } from "../lib/base/failure.ts";
import { parseFlags } from "../lib/base/input/flags.ts";
import { COMMON_FLAGS, defineCommand, type Main } from "../lib/base/io/command.ts";
import { readStdin, stdinIsPiped, writeStdout } from "../lib/base/io/stdio.ts";
import { decode } from "../lib/base/text.ts";

export type { HookOptions };

/** What a host should be sent for an event, given as the JSON text that it sent. Often that is "". */
export async function hook(options: HookOptions & { host: HostId; event: string }): Promise<string> {
  return answerEvent(hostNamed(options.host), options.event, options);
}

const NAMES = HOSTS.map(({ name }) => name).join(", ");

const FLAGS = {
  output: { type: "string", short: "o", value: "FILE", help: "The map to keep current, relative to the root" },
  budget: { type: "integer", value: "TOKENS", help: "Add the map to the briefing, up to this size in all" },
  plugin: { type: "boolean", help: "For the plugin: stay silent where the project has hooks of its own" },
} as const;

const help: Main = defineCommand({
  name: "hook",
  description: `Answers a host's event on standard input (${NAMES}). \`freshmap install\` sets it up.`,
  usage: [HOSTS.map(({ id }) => id).join("|")],
  examples: [`echo '{"hook_event_name":"SessionStart","session_id":"s"}' | freshmap hook ${HOSTS[0].id}`],
  flags: FLAGS,
  run: async () => ({ exitCode: 0 }),
});

async function answer(args: string[]): Promise<void> {
  const { flags, operands } = parseFlags(args, { ...FLAGS, ...COMMON_FLAGS });
  if (flags.help || flags.version) return void (await help(args));
  const host = hostNamed(operands.length === 1 ? operands[0] : undefined).id;
  if (!stdinIsPiped()) throw new Failure("usage", "The host's event is expected on standard input. See --help.");
  writeStdout(await hook({ ...flags, stateDir: flags["state-dir"], host, event: decode(readStdin()) }));
}

/** The command. A failure goes to standard error, as the host would take an envelope for an answer. */
export const main: Main = async (args) => {
  await attempt(() => answer(args));
  return 0;
};

if (import.meta.main) process.exit(await main(process.argv.slice(2)));
