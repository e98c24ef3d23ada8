// The paths that an expert says it will write, before links and globs are resolved.
import { parseArgs } from "node:util";
import { Failure, quote } from "../base/failure.ts";
import type { Data, Expert } from "./schema.ts";

const MAX_ALTERNATIVES = 1000;

const PATH = { type: "string" } as const;

// The flags of the scripts that take a path, so that none of their values is taken for an operand.
const PATH_FLAGS = {
  output: { ...PATH, short: "o" },
  root: PATH,
  "state-dir": PATH,
  "changed-files": PATH,
  "deleted-files": PATH,
  exclude: PATH,
  template: PATH,
  report: PATH,
} as const;

/** The project and state folder that a script will open, where its flags or its input name them. */
export interface Carried {
  root?: string | undefined;
  state_dir?: string | undefined;
}

/** What `install` writes for each of its targets, from the root. */
export type InstallPaths = Readonly<Record<string, string | readonly string[]>>;

function textOf(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}

/** Reads a script's arguments with the parser that the script uses, so `-qoFILE` is an output here too. */
function readArgs({ args = [] }: Expert): Carried & { output: string | undefined; operands: string[] } {
  const { values, positionals } = parseArgs({ args, options: PATH_FLAGS, strict: false, allowPositionals: true });
  const { root, "state-dir": stateDir, output } = values;
  return { root: textOf(root), state_dir: textOf(stateDir), output: textOf(output), operands: positionals };
}

/** The project and state folder that some data names. */
export function carriedIn(data: Carried | Data): Carried {
  return { root: textOf(data.root), state_dir: textOf(data.state_dir) };
}

/** What a script takes from its input, and hands on in its data. Any other program hands on nothing we can foresee. */
export function carriedBy(expert: Expert, input: Carried | Data): Carried {
  if (!expert.script) return {};
  const [given, piped] = [readArgs(expert), carriedIn(input)];
  return { root: given.root ?? piped.root, state_dir: given.state_dir ?? piped.state_dir };
}

/** The paths that one of freshmap's scripts writes when given this input. They are never globs. `mapPath` is the setting `output`. */
export function scriptWrites(
  expert: Expert,
  input: Carried | Data,
  installPaths: InstallPaths,
  mapPath?: string,
): string[] {
  const { script } = expert;
  if (!script || script === "hash") return [];
  const { root = ".", state_dir } = carriedBy(expert, input);
  const { output = script === "map" || script === "render" ? (mapPath ?? "") : "", operands } = readArgs(expert);
  const roots = script === "map" ? [root, ...operands] : [root];
  const targets = Object.entries(installPaths).filter(([target]) => script === "install" && operands.includes(target));
  return [
    output,
    ...(state_dir === undefined ? roots.map((each) => `${each}/.freshmap`) : [state_dir]),
    ...targets.flatMap(([, paths]) => paths).map((path) => `${root}/${path}`),
  ].filter((path) => path !== "" && !path.includes("\0"));
}

function expandBraces(glob: string): string[] {
  const open = [glob];
  const expanded: string[] = [];
  for (let each = open.pop(); each !== undefined; each = open.pop()) {
    const group = /\{([^{},]*,[^{}]*)\}/.exec(each);
    if (!group) expanded.push(each);
    for (const choice of group?.[1]?.split(",") ?? []) open.push(each.replace(group?.[0] ?? "", () => choice));
    if (open.length + expanded.length > MAX_ALTERNATIVES) {
      throw new Failure("limit_exceeded", `The glob ${quote(glob)} has more than ${MAX_ALTERNATIVES} alternatives.`);
    }
  }
  return expanded;
}

/** Every way to read a declared path: braces expanded, `\` as `/`, and `/x` as the project's own `x` too. */
export function readingsOf(path: string): string[] {
  const spellings = [path, ...expandBraces(path)].flatMap((each) => [each, each.trim().replaceAll("\\", "/")]);
  return [...new Set(spellings.flatMap((each) => (each.startsWith("/") ? [each, `.${each}`] : [each])))];
}
