// Puts freshmap's lines into a git hook that is a shell script, and takes them out.

/** The hooks that git runs after it has changed the work tree or the history. */
export const GIT_HOOKS = ["post-commit", "post-merge", "post-checkout", "post-rewrite"] as const;

/** The hook that can stop a commit. */
export const GATE_HOOK = "pre-commit";

/** Ends the name of a hook that was moved aside. It has no dot, as Node and Bun choose a loader by the extension. */
export const KEPT_SUFFIX = "-before-freshmap";

/** A hook that freshmap created, less its block. */
export const NEW_HOOK = "#!/bin/sh\n# Created by `freshmap install git`.\n";

/** The same, in the place of a hook that was moved aside. That one gets git's arguments and input, and sets the status. */
export const CHAINING_HOOK = `${NEW_HOOK}if [ -x "$0${KEPT_SUFFIX}" ]; then exec "$0${KEPT_SUFFIX}" "$@"; fi\n`;

const END = "# <<< freshmap";
const SHELL_LINE = /^#![ \t]*(?:\S*\/env[ \t]+(?:-S[ \t]+)?)?(?:\S*\/)?(?:a|ba|da|k|z)?sh(?:[ \t][^\r\n]*)?(?:\n|$)/;
// A script that starts in the shell only to hand itself to Python or Node.
const POLYGLOT = /^(?:'''|"exec"|["']:["'])/m;
// Husky 8 runs the script again from its line, so anything above that line would run twice.
const PREAMBLE = /^(?:[\s\S]*?\n)?\. .*\/husky\.sh"?\r?(?=\n|$)|^(?:\xEF\xBB\xBF)?#![^\n]*/;

/** Whether git would run this file with a POSIX shell. With no `#!` line, it does. */
export function isShellScript(text: string): boolean {
  return !text.includes("\0") && (!text.startsWith("#!") || SHELL_LINE.test(text)) && !POLYGLOT.test(text);
}

/** Whether a program may choose its job by its own file name, so that renaming it would change what it does. */
export function readsOwnName(text: string): boolean {
  return !text.includes("\0") && /basename|argv\[?0|\$\{0##|PROGRAM_NAME|__file__\)\.(?:name|stem)/i.test(text);
}

function guardOf(gitDir: string | undefined): string {
  return gitDir === undefined ? "" : `[ "$(git rev-parse --git-common-dir)" -ef ${gitDir} ] && `;
}

/**
 * The lines of templates/hooks/git-hook.sh around another command. They start it and forget it: it has none of git's
 * streams, outlives the terminal, and cannot fail the hook. With `gitDir` they act in that repository only.
 */
export function backgroundLines(template: string, command: string, gitDir: string | undefined): string {
  const lines = template.slice(template.search(/^[^#]/m)).trimEnd();
  return lines.replace(/exec freshmap .*/, () => `${guardOf(gitDir)}exec ${command}`);
}

/** The lines of the hook that stops a commit which fails `command`. Where `script` is missing, it passes. */
export function gateLines(script: string, command: string, gitDir: string | undefined): string {
  return `if ${guardOf(gitDir)}[ -f ${script} ]; then ${command} </dev/null || exit; fi`;
}

function opening(project: string, isGate: boolean): string {
  return `# >>> freshmap: ${isGate ? `checks what is staged in ${project} first` : `keeps the map of ${project} current`}`;
}

/** The script without the block of one project. The blocks of other projects in the repository stay. */
export function withoutBlock(text: string, project: string, isGate = false): string {
  const start = text.indexOf(opening(project, isGate));
  const closing = text.indexOf(END, start);
  const lines = text.slice(start, closing).split("\n");
  // If the closing line was deleted, the next one belongs to another block, and what lies between is the user's.
  if (start < 0 || closing < 0 || lines.slice(1).some((line) => line.startsWith("# >>> freshmap"))) return text;
  const end = closing + END.length + (text[closing + END.length] === "\r" ? 1 : 0);
  return start === 0 ? text.slice(end + 1) : text.slice(0, start - 1) + text.slice(end);
}

/** The script with a project's block. It goes first: an `exit` cannot skip it, and the script keeps its exit status. */
export function withBlock(text: string, project: string, lines: string, isGate = false): string {
  const block = `${opening(project, isGate)}\n${lines}\n${END}`;
  if (text.includes(block)) return text;
  const rest = withoutBlock(text, project, isGate);
  const at = PREAMBLE.exec(rest)?.[0].length;
  return at === undefined ? `${block}\n${rest}` : `${rest.slice(0, at)}\n${block}${rest.slice(at)}`;
}
