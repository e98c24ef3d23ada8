// Argument lists as the lines that a host or cron hands to a shell.
import { Failure, quote } from "../../base/failure.ts";
import { hasControl, shellWord } from "../../base/text.ts";

/** An argument list as one line of shell. */
export function shellLine(words: readonly string[], spell: (word: string) => string = shellWord): string {
  const broken = words.find(hasControl);
  if (broken === undefined) return words.map(spell).join(" ");
  throw new Failure("bad_input", `${quote(broken)} holds a control character, so it cannot go into a command line.`);
}

/**
 * The command of an editor's hook. On a machine where `script` is missing, such as a teammate's, it does nothing. It
 * never fails, since some hosts refuse the agent's call if it does.
 */
export function hostLine(script: string, words: readonly string[]): string {
  return `test ! -f ${shellLine([script])} || ${shellLine(words)} || true # freshmap`;
}

/** Quotes for both cron and sh. Cron ends a command at a bare `%`, and some crons halve a pair of backslashes. */
function cronWord(word: string): string {
  const quoted = word.split("%").map((part) => shellWord(part).replace(/\\(?=\\)/g, "\\''"));
  return quoted.join("\\%");
}

/** The crontab line that runs a command once a day, at this minute past three. */
export function cronLine(minute: number, words: readonly string[]): string {
  return `${minute} 3 * * * ${shellLine(words, cronWord)}`;
}
