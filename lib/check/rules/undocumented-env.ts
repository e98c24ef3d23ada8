// A variable with no default that the project's example of its environment lacks.
import { isTestCode } from "../../languages/list.ts";
import type { Version } from "../comparison.ts";
import type { Problem, Rule } from "../finding.ts";

const EXAMPLE =
  /(?:^|\/)(?:\.?env(?:[._-][\w-]+)*[._-](?:example|sample|template|dist|defaults)(?:\.\w+)?|\.?(?:example|sample)\.env)$/;

/** What a shell, a runtime or a host sets. */
const GIVEN =
  /^(?:NODE_ENV|CI|DEV|PROD|MODE|SSR|BASE_URL|HOME|PATH|PWD|USER|SHELL|TERM|LANG|TZ|TMPDIR|HOSTNAME|NO_COLOR|NEXT_(?:RUNTIME|PHASE)|(?:RAILS|RACK)_ENV|DYNO|(?:NEXT_PUBLIC_)?VERCEL(?:_(?:ENV|URL|REGION|GIT_\w+|\w+_URL))?|GITHUB_(?:ACTIONS|OUTPUT|ENV|SHA|REF\w*|EVENT_\w+|WORKSPACE|REPOSITORY)|(?:npm|BUNDLE|XDG|LC|CARGO)_\w+|OUT_DIR)$/;

/** The first read of each variable that no example names. A project with no example has none. */
function undocumented({ sources, map, read }: Version): (Problem & { name: string })[] {
  const examples = sources.matching(EXAMPLE).map(({ path }) => path);
  if (examples.length === 0) return [];
  const documented = new Set(examples.flatMap((path) => read(path).match(/\w+/g) ?? []));
  return map().env.flatMap(({ name, has_default, reads }) => {
    const first = reads.find(({ file }) => !isTestCode(file));
    if (has_default || !first || documented.has(name) || GIVEN.test(name)) return [];
    const shared = (path: string): number => [...path].findIndex((char, at) => char !== first.file[at]);
    const [nearest] = examples.toSorted((a, b) => shared(b) - shared(a) || a.length - b.length);
    return {
      name,
      file: first.file,
      line: first.line,
      message: `\`${name}\` has no default, and is not in ${nearest}.`,
    };
  });
}

/** The rule. */
export const undocumentedEnv: Rule = {
  name: "undocumented-env",
  severity: "warning",
  description: "A variable with no default that the project's .env.example, or the like, lacks.",
  ofChange({ before, after, changed }) {
    const example = [...changed.keys()].find((path) => EXAMPLE.test(path));
    const now = undocumented(after).filter(({ file }) => example !== undefined || changed.has(file));
    const known = new Set(now.length > 0 ? undocumented(before).map(({ name }) => name) : []);
    return now
      .filter(({ name }) => !known.has(name))
      .map((each) => ({ ...each, cause: changed.has(each.file) ? each : { file: example ?? each.file, line: 1 } }));
  },
  ofTree: undocumented,
};
