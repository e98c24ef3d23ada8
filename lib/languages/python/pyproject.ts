// Python's manifests: pyproject.toml, in the standard layout and in Poetry's, and lists of requirements.

import { parse, TomlError } from "smol-toml";
import { stringsIn, tableOf, textTable } from "../../analysis/manifests/data-shapes.ts";
import { oneLine } from "../../analysis/manifests/manifest.ts";
import { childOf, dirOf } from "../../base/files/paths.ts";
import { maskSecrets } from "../../base/mask.ts";
import { type Facts, gapFacts } from "../../model/facts.ts";

/** `["httpx[http2]>=0.27"]` as `{httpx: "[http2]>=0.27"}`. */
function requirements(lists: unknown): Record<string, string> {
  return Object.fromEntries(
    stringsIn(lists).map((line) => {
      const name = /^[\w.-]*/.exec(line)?.[0] ?? "";
      return [name, maskSecrets(line.slice(name.length).trim())];
    }),
  );
}

function poetryRequirements(table: unknown): Record<string, string> {
  const entries = Object.entries(tableOf(table)).filter(([name]) => name !== "python");
  return textTable(
    Object.fromEntries(entries.map(([name, spec]) => [name, tableOf(spec).version ?? stringsIn(spec)[0]])),
  );
}

function read(toml: Record<string, unknown>): Facts {
  const poetry = tableOf(tableOf(toml.tool).poetry);
  const { name, description, ...project } = { ...poetry, ...tableOf(toml.project) };
  const groups = Object.values(tableOf(poetry.group)).map((group) => tableOf(group).dependencies);
  const standardGroups = Object.values(tableOf(toml["dependency-groups"])).flat();
  return {
    outline: {
      package: {
        name: typeof name === "string" ? name : null,
        description: oneLine(description),
        scripts: textTable(project.scripts),
        dependencies: {
          ...poetryRequirements(poetry.dependencies),
          ...requirements(tableOf(toml.project).dependencies),
        },
        devDependencies: Object.assign(
          requirements([project["optional-dependencies"], standardGroups.filter((each) => typeof each === "string")]),
          ...[poetry["dev-dependencies"], ...groups].map(poetryRequirements),
        ),
        peerDependencies: {},
      },
    },
    wiring: {},
  };
}

/** The facts of a pyproject.toml. */
export function pyprojectFacts(text: string): Facts {
  try {
    return read(parse(text));
  } catch (error) {
    if (error instanceof TomlError) return gapFacts("not parsed: it is not valid TOML", error.line);
    throw error;
  }
}

/** The facts of a requirements.txt. Options, paths and addresses in it name no package. */
export function requirementsFacts(text: string, path: string): Facts {
  const lines = text.split("\n").map((line) => line.replace(/(?:^|\s)(?:#|--).*|\\$/g, "").trim());
  const named = requirements(lines.filter((line) => /^\w[\w.-]*\s*(?:$|[[<>=!~;@])/.test(line)));
  const isDev = /\b(?:dev|develop|development|local|tests?|testing|docs?|lint|ci)\b[^/]*(?:\/requirements\.txt)?$/.test(
    path.replaceAll("_", "-"),
  );
  const home = dirOf(path).replace(/(?:^|\/)requirements$/, "");
  const [dependencies, devDependencies] = isDev ? [{}, named] : [named, {}];
  return {
    outline: { requirements: { of: childOf(home, "pyproject.toml"), dependencies, devDependencies } },
    wiring: {},
  };
}
