// The paths that an expert says it will write, before the file system has a say.
import { Failure, quote } from "../failure.ts";
import type { Data, Expert } from "./schema.ts";

const MAX_ALTERNATIVES = 1000;
const INSTALLED = { claude: [".claude"], cursor: [".cursor/hooks.json"], git: [".git/hooks"] };
const NAMES_INPUTS = new Set(["--changed-files", "--deleted-files", "--exclude", "--output", "--state-dir"]);

/** The project and state folder that a script will open, where its flags or its input name them. */
export interface Carried {
  root?: string | undefined;
  state_dir?: string | undefined;
}

function valuesOf(args: readonly string[], flag: string): string[] {
  return args.flatMap((arg, index) => {
    if (arg.startsWith(`${flag}=`)) return arg.slice(flag.length + 1);
    return args[index - 1] === flag ? arg : [];
  });
}

/** The project and state folder that some data names. */
export function carriedIn(data: Carried | Data): Carried {
  const text = (value: unknown): string | undefined => (typeof value === "string" && value !== "" ? value : undefined);
  return { root: text(data.root), state_dir: text(data.state_dir) };
}

/** What a script takes from its input, and hands on in its data. Any other program hands on nothing we can foresee. */
export function carriedBy({ script, args = [] }: Expert, input: Carried | Data): Carried {
  if (!script) return {};
  const { root, state_dir } = carriedIn(input);
  return { root: valuesOf(args, "--root")[0] ?? root, state_dir: valuesOf(args, "--state-dir")[0] ?? state_dir };
}

/** The paths that one of freshmap's scripts writes when given this input. They are never globs. */
export function scriptWrites(expert: Expert, input: Carried | Data): string[] {
  const { script, args = [] } = expert;
  if (!script || script === "hash") return [];
  const { root = ".", state_dir } = carriedBy(expert, input);
  const operands = args.filter((arg, index) => !arg.startsWith("-") && !NAMES_INPUTS.has(args[index - 1] ?? ""));
  const roots = script === "map" ? [root, ...operands] : [root];
  const hosts = Object.entries(INSTALLED).filter(([host]) => script === "install" && operands.includes(host));
  return [
    ...valuesOf(args, "--output"),
    ...(state_dir === undefined ? roots.map((each) => `${each}/.freshmap`) : [state_dir]),
    ...hosts.flatMap(([, paths]) => paths.map((path) => `${root}/${path}`)),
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
