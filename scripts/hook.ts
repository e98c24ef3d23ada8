// `hook`: answers an event from Claude Code or Cursor. It always exits 0, as a host reads other statuses as verdicts.

import { HOSTS, type Host } from "../lib/agents/hosts/event.ts";
import { answerEvent } from "../lib/agents/hosts/io/answer.ts";
import { attempt, type HookOptions } from "../lib/agents/hosts/io/options.ts";
import { Failure } from "../lib/base/failure.ts";
import { parseFlags } from "../lib/base/input/flags.ts";
import { COMMON_FLAGS, defineCommand, type Main } from "../lib/base/io/command.ts";
import { readStdin, stdinIsPiped, writeStdout } from "../lib/base/io/stdio.ts";
import { decode } from "../lib/base/text.ts";

export type { HookOptions };

/** What a host should be sent for an event, given as the JSON text that it sent. Often that is "". */
export function hook(options: HookOptions & { host: Host; event: string }): Promise<string> {
  return answerEvent(options.host, options.event, options);
}

const FLAGS = {
  output: { type: "string", short: "o", value: "FILE", help: "The map to keep current, relative to the root" },
  budget: { type: "integer", value: "TOKENS", help: "The most tokens for the map at the start of a conversation" },
} as const;

const help: Main = defineCommand({
  name: "hook",
  description: "Answers an event from Claude Code or Cursor on standard input. `freshmap install` sets it up.",
  usage: [HOSTS.join("|")],
  examples: [`echo '{"hook_event_name":"SessionStart","session_id":"s"}' | freshmap hook claude`],
  flags: FLAGS,
  run: async () => ({ exitCode: 0 }),
});

async function answer(args: string[]): Promise<void> {
  const { flags, operands } = parseFlags(args, { ...FLAGS, ...COMMON_FLAGS });
  if (flags.help || flags.version) return void (await help(args));
  const host = HOSTS.find((each) => each === operands[0]);
  if (!host || operands.length > 1) throw new Failure("usage", `Name one host: ${HOSTS.join(" or ")}. See --help.`);
  if (!stdinIsPiped()) throw new Failure("usage", "The host's event is expected on standard input. See --help.");
  writeStdout(await hook({ ...flags, stateDir: flags["state-dir"], host, event: decode(readStdin()) }));
}

/** The command. A failure goes to standard error, as the host would take an envelope for an answer. */
export const main: Main = async (args) => {
  await attempt(() => answer(args));
  return 0;
};

if (import.meta.main) process.exit(await main(process.argv.slice(2)));
