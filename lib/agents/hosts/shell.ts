// The files that a shell command or a prompt names. These are guesses from its words: nothing is expanded or run.

const PRINTERS = /^(?:cat|head|tail|sed|nl|bat|less|more)$/;
const WRITERS = /^(?:rm|mv|tee|unlink|truncate)$/;
const SHELL_TOKEN = /(?:'[^']*'|"[^"]*"|\\.|[^\s'"\\;&|()<>])+|[;&|()\n]|>+/g;
const MENTION = /(?<=^|[\s(])@(?:"([^"\n]+)"|(\S+))/g;
const MOST_GUESSES = 100;
const LONGEST_PATH = 4096;

/** A path from a folder, which may be "". */
export function under(folder: string, path: string): string {
  return folder === "" || path.startsWith("/") ? path : `${folder}/${path}`;
}

function unquote(word: string): string {
  return word.replace(/'([^']*)'|"([^"]*)"|\\(.)/g, "$1$2$3");
}

function plausible(paths: string[]): string[] {
  return [...new Set(paths)].filter((path) => path.length <= LONGEST_PATH).slice(0, MOST_GUESSES);
}

/** The operands of the simple commands that `wanted` picks. A redirection is a command named `>`. */
function operandsOf(command: string, cwd: string, wanted: (program: string, args: string[]) => boolean): string[] {
  const simple: string[][] = [[]];
  for (const [token] of command.matchAll(SHELL_TOKEN)) {
    if (/^[;&|()\n>]/.test(token)) simple.push(token.startsWith(">") ? [">"] : []);
    else simple.at(-1)?.push(unquote(token));
  }
  let folder = cwd;
  const paths = simple.flatMap((words) => {
    const [program = "", ...args] = words[0] === "git" ? words.slice(1) : words;
    if (program === "cd") folder = under(folder, args[0] ?? ".");
    const operands = wanted(program, args) ? args.filter((arg) => /^[^-]/.test(arg)) : [];
    // The host may report the folder from before the command or from after it.
    return operands.flatMap((path) => [under(folder, path), under(cwd, path)]);
  });
  return plausible(paths);
}

function editsInPlace(program: string, args: string[]): boolean {
  return /^(?:sed|perl)$/.test(program) && args.some((arg) => /^(?:-[a-zA-Z]*i|--in-place)/.test(arg));
}

/** The words of a shell command that may name files it printed, as in `cat a.ts` or `sed -n 1,40p b.ts`. */
export function printedFiles(command: string, cwd: string): string[] {
  return operandsOf(command, cwd, (program, args) => PRINTERS.test(program) && !editsInPlace(program, args));
}

/** The words of a shell command that may name files it wrote or removed, as in `rm a.ts` or `echo > b.ts`. */
export function writtenFiles(command: string, cwd: string): string[] {
  return operandsOf(command, cwd, (name, args) => name === ">" || WRITERS.test(name) || editsInPlace(name, args));
}

/** The words of a prompt that may name files it attaches, as in `@src/a.ts`. No tool call reads those. */
export function attachedFiles(prompt: string, cwd: string): string[] {
  const paths = [...prompt.matchAll(MENTION)].flatMap(([, quoted, bare = ""]) =>
    quoted ? [quoted] : [bare, bare.replace(/#L.*$|[.,;:!?)]{1,4}$/, "")],
  );
  return plausible(paths.map((path) => under(cwd, path)));
}
