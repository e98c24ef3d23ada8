// How a project is run and tested: the scripts that it declares, and the usual commands of its build tools.

import { baseOf, dirOf } from "../../../base/files/paths.ts";
import { isTestCode, languages } from "../../../languages/list.ts";
import type { Package, ProjectMap } from "../../../model/project-map.ts";
import { clipped, listedName } from "../../../render/lists.ts";
import { packagesBySize } from "../../../render/packages.ts";

const EVERYDAY = ["dev", "start", "test", "lint", "typecheck", "build"];
const TEST_VARIANT = /^test[:-](?:unit|integration|e2e)$/;

/** What one build file's folder has. */
interface Folder {
  /** Whether a file is in the folder or in one above it. */
  has(name: string): boolean;
  /** Whether its manifest depends on a package. */
  uses(name: string): boolean;
  scripts: Record<string, string>;
}

/** The everyday scripts as commands. That of `test` is shown too, so that one test file can be run alone. */
function scriptCommands(runner: string, scripts: Folder["scripts"]): string[] {
  const variants = Object.keys(scripts).filter((name) => TEST_VARIANT.test(name));
  const names = [...EVERYDAY.filter((name) => name in scripts), ...variants];
  return names.map((name) => `${runner} ${name}${name === "test" ? ` (${clipped(scripts[name] ?? "", 60)})` : ""}`);
}

function packageManager({ has }: Folder): string {
  if (has("pnpm-lock.yaml") || has("pnpm-workspace.yaml")) return "pnpm";
  if (has("bun.lock") || has("bun.lockb")) return "bun";
  return has("yarn.lock") ? "yarn" : "npm";
}

function python({ has, uses }: Folder): string[] {
  const runner = has("uv.lock") ? "uv run " : has("poetry.lock") ? "poetry run " : "";
  return uses("pytest") || has("pytest.ini") || has("conftest.py") ? [`${runner}pytest`] : [];
}

function ruby({ has }: Folder): string[] {
  const rails = has("bin/rails");
  const test = has(".rspec") ? "bundle exec rspec" : rails ? "bin/rails test" : "bundle exec rake test";
  return rails ? ["bin/rails server", test] : [test];
}

function php({ has, scripts }: Folder): string[] {
  const phpunit = !scripts.test && (has("phpunit.xml") || has("phpunit.xml.dist"));
  const usual = [...(has("artisan") ? ["php artisan serve"] : []), ...(phpunit ? ["vendor/bin/phpunit"] : [])];
  return [...scriptCommands("composer run", scripts), ...usual];
}

/** Build files by name, and the commands that go with each. */
const TOOLS: [name: RegExp, commands: (folder: Folder) => string[]][] = [
  [/^package\.json$/, (folder) => scriptCommands(`${packageManager(folder)} run`, folder.scripts)],
  [/^(?:pyproject\.toml|requirements\.txt|setup\.py)$/, python],
  [/^manage\.py$/, () => ["python manage.py runserver", "python manage.py test"]],
  [/^go\.mod$/, () => ["go build ./...", "go test ./..."]],
  [/^Cargo\.toml$/, () => ["cargo build", "cargo test"]],
  [/^pom\.xml$/, ({ has }) => [`${has("mvnw") ? "./mvnw" : "mvn"} test`]],
  [/^build\.gradle(?:\.kts)?$/, ({ has }) => [`${has("gradlew") ? "./gradlew" : "gradle"} test`]],
  [/\.(?:slnx?|csproj)$/, () => ["dotnet build", "dotnet test"]],
  [/^Gemfile$/, ruby],
  [/^composer\.json$/, php],
  [/^(?:docker-)?compose\.ya?ml$/, () => ["docker compose up"]],
];

function folderOf(file: string, files: ReadonlySet<string>, manifest: Package | undefined): Folder {
  const has = (name: string, dir = dirOf(file)): boolean =>
    dir === "" ? files.has(name) : files.has(`${dir}/${name}`) || has(name, dirOf(dir));
  const needed = { ...manifest?.dependencies, ...manifest?.devDependencies };
  return { has, uses: (name) => name in needed, scripts: manifest?.scripts ?? {} };
}

/** A row for each folder with a build file: the root, then the largest packages. A tool that covers a folder above is left out. */
export function commandRows(map: ProjectMap): string[] {
  const files = new Set(map.files);
  const packages = new Map(packagesBySize({ ...map, kinds: languages }).map((each) => [each.file, each]));
  const size = (file: string): number => (file.includes("/") ? (packages.get(file)?.size ?? 0) : Number.MAX_VALUE);
  const buildFiles = map.files.filter((file) => TOOLS.some(([name]) => name.test(baseOf(file))) && !isTestCode(file));
  const found = new Map<string, Set<string>>();
  for (const file of buildFiles.sort((a, b) => size(b) - size(a))) {
    const [, commandsOf] = TOOLS.find(([name]) => name.test(baseOf(file))) ?? [];
    const commands = commandsOf?.(folderOf(file, files, packages.get(file))) ?? [];
    const known = found.get(dirOf(file)) ?? new Set<string>();
    const added = commands.filter((command) => !found.get("")?.has(command));
    if (added.length > 0) found.set(dirOf(file), new Set([...known, ...added]));
  }
  return [...found].map(([dir, commands]) => `${listedName(`${dir || "."}/`)}  ${[...commands].join(", ")}`);
}
