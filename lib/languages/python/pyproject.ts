// Python's manifests: pyproject.toml, in the standard layout and in Poetry's, and lists of requirements.

import { stringsIn, tableOf, textTable } from "../../analysis/manifests/data-shapes.ts";
import { type Dependency, manifestFacts } from "../../analysis/manifests/manifest.ts";
import { tomlFacts } from "../../analysis/manifests/toml.ts";
import { childOf, dirOf } from "../../base/files/paths.ts";
import { compact, type Facts } from "../../model/facts.ts";

/** `httpx[http2]>=0.27` as its name and the rest. */
function requirement(line: string): [name: string, version: string] {
  const name = /^[\w.-]*/.exec(line)?.[0] ?? "";
  return [name, line.slice(name.length).trim()];
}

function poetryRequirements(table: unknown): [name: string, version: string][] {
  return Object.entries(tableOf(table)).flatMap(([name, spec]) => {
    const [version] = stringsIn(tableOf(spec).version ?? spec);
    return name === "python" || version === undefined ? [] : [[name, version]];
  });
}

function read(toml: Record<string, unknown>): Facts {
  const [poetry, project] = [tableOf(tableOf(toml.tool).poetry), tableOf(toml.project)];
  const { name, description, scripts } = { ...poetry, ...project };
  const groups = Object.values(tableOf(poetry.group)).map((group) => tableOf(group).dependencies);
  const standardGroups = Object.values(tableOf(toml["dependency-groups"])).flat();
  const forDevelopment = [
    ...stringsIn([project["optional-dependencies"], standardGroups.filter((each) => typeof each === "string")]).map(
      requirement,
    ),
    ...[poetry["dev-dependencies"], ...groups].flatMap(poetryRequirements),
  ];
  const dependencies = [
    ...poetryRequirements(poetry.dependencies),
    ...stringsIn(project.dependencies).map(requirement),
    ...forDevelopment.map((each): Dependency => [...each, true]),
  ];
  return manifestFacts({ name, description, scripts, dependencies });
}

/** The facts of a pyproject.toml. */
export function pyprojectFacts(text: string): Facts {
  return tomlFacts(text, read);
}

/**
 * Whether a tool may have listed an entry only because another package needs it. pip-compile and uv say what asked for
 * each. An export of a lock file does not say, and has hashes or the range of Python's versions on every entry.
 */
function mayBeIndirect(entry: string, isExport: boolean): boolean {
  const askedBy = /#\s+via\b.*/s.exec(entry)?.[0];
  return askedBy ? !/-r \S+\.in\b|\([^)]*(?:pyproject\.toml|setup\.(?:py|cfg))\)/.test(askedBy) : isExport;
}

/** The facts of a requirements.txt. Options, paths and addresses in it name no package. */
export function requirementsFacts(text: string, path: string): Facts {
  const entries = text.split(/\n(?![ \t]+(?:#|--))/).flatMap((entry) => {
    const line = entry
      .replace(/(?:^|\s)(?:#|--).*/s, "")
      .replace(/\\\s*$/, "")
      .trim();
    return /^\w[\w.-]*\s*(?:$|[[<>=!~;@])/.test(line) ? { entry, required: requirement(line) } : [];
  });
  const isExport = entries.every(({ entry }) => /--hash=|==.*;.*\bpython_(?:full_)?version\b/.test(entry));
  const indirect = entries.filter(({ entry }) => mayBeIndirect(entry, isExport)).map(({ required }) => required[0]);
  const named = textTable(Object.fromEntries(entries.map(({ required }) => required)));
  const isDev = /\b(?:dev|develop|development|local|tests?|testing|docs?|lint|ci)\b[^/]*(?:\/requirements\.txt)?$/.test(
    path.replaceAll("_", "-"),
  );
  const of = childOf(dirOf(path).replace(/(?:^|\/)requirements$/, ""), "pyproject.toml");
  const [dependencies, devDependencies] = isDev ? [{}, named] : [named, {}];
  return { outline: { requirements: compact({ of, dependencies, devDependencies, indirect }) }, wiring: {} };
}
