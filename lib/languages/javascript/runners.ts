// JavaScript's tests: Vitest, Jest, Bun, node:test, Mocha and Playwright.

import { isSurelyTest } from "../../analysis/test-files.ts";
import { dirOf, isWithin, joinPath, operandFor, relativeTo } from "../../base/files/paths.ts";
import { weaklyMemoized } from "../../base/memoized.ts";
import type { Package } from "../../model/project-map.ts";
import type { Runner, Testing, TestProject } from "../../model/runners.ts";
import { tests } from "./tests.ts";

/** How a runner shows in a project, and how it is given files. */
interface Row {
  id: string;
  /** What its tests may import. */
  module: string;
  /** Its package, and the names of its settings. */
  dependency?: string;
  settings?: RegExp;
  /** A script that starts it. */
  script: RegExp;
  argv: string[];
  /** The spelling of a path, where the runner takes a pattern. */
  operand?(path: string): string;
  /** The paths that only some versions take as patterns, and what runs each of them by itself. */
  alone?: { paths: RegExp; argv: string[] };
}

const npx = (...words: string[]): string[] => ["npx", "--no-install", ...words];

const ROWS: readonly Row[] = [
  {
    id: "vitest",
    module: "vitest",
    dependency: "vitest",
    settings: /^vitest\.(?:config|workspace)\./,
    script: /\bvitest\b/,
    argv: npx("vitest", "run"),
  },
  {
    id: "jest",
    module: "@jest/globals",
    dependency: "jest",
    settings: /^jest\.config\./,
    script: /\bjest\b/,
    argv: npx("jest", "--runTestsByPath"),
  },
  {
    id: "mocha",
    module: "mocha",
    dependency: "mocha",
    settings: /^\.mocharc\./,
    script: /\b_?mocha\b/,
    argv: npx("mocha"),
  },
  { id: "bun", module: "bun:test", script: /\bbun test\b/, argv: ["bun", "test"], operand: (path) => `./${path}` },
  {
    id: "node",
    module: "node:test",
    script: /\b(?:node|tsx)\b.* --test\b/,
    argv: ["node", "--test"],
    alone: { paths: /[[*?{(]/, argv: ["node"] },
  },
  {
    id: "playwright",
    module: "@playwright/test",
    settings: /^playwright\.config\./,
    script: /\bplaywright test\b/,
    argv: npx("playwright", "test"),
    operand: (path) => path.replace(/[$()*+?[\\\]^{|}]/g, "\\$&"),
  },
];

const MANIFEST = /^package\.json$/;
const DECLARES_TEST = /(?<![\w.$])(?:Deno\.)?(?:test|it|describe|suite)(?:\.\w+)*\s*\(\s*["'`[]/;
const SUPPORT = /(?:^|\/)(?:__mocks__|__fixtures__|fixtures?|testdata|support)\/|\.d\.[cm]?ts$|\.(?:config|stories)\./;

/** The options of a script that decide how tests are loaded. */
const LOADING_OPTION =
  /(?<=\s)(?:(?:--(?:require|import|loader|config|env-file|preload|ui(?= [bt]dd)|conditions)|-[rc])[= ][\w@./:-]+|--experimental-(?!test-coverage)[\w-]+(?:=[\w@./:-]+)?)/g;

function importsModule(text: string, module: string): boolean {
  return [...text.matchAll(/\b(?:from|require\(|import)\s*["']([^"']+)["']/g)].some((match) => match[1] === module);
}

const dependsOn = (each: Package, name = ""): boolean => name in each.devDependencies || name in each.dependencies;

/** The runner that a test or one of its helpers imports, or else the one that the nearest package starts or installs. */
function rowOf(test: string, project: TestProject): Row | undefined {
  for (const path of [test, ...project.imports(test).filter(tests.isTestCode)]) {
    const imported = ROWS.find(({ module }) => importsModule(project.read(path), module));
    if (imported) return imported;
  }
  if (/\.cy\.|(?:^|\/)cypress\//.test(test)) return undefined;
  for (const each of project.packagesAbove(test, MANIFEST)) {
    const isSetUp = ({ settings }: Row): boolean =>
      settings !== undefined && project.above(each.file, settings).some((file) => dirOf(file) === dirOf(each.file));
    const found =
      ROWS.find(({ script }) => script.test(each.scripts.test ?? "")) ??
      ROWS.find((row) => dependsOn(each, row.dependency)) ??
      ROWS.find(isSetUp);
    if (found) return found;
  }
  return undefined;
}

/** The loading options of the script that starts a runner. A script whose settings lie nearer to the test comes first. */
function optionsOf({ script }: Row, { file, scripts }: Package, test: string): string[] {
  const commands = Object.entries(scripts).flatMap(([name, text]) => {
    const command = text.split(/&&|\|\||;/).find((part) => script.test(part));
    if (command === undefined) return [];
    const own = command.slice(command.search(script));
    const words = (own.match(LOADING_OPTION) ?? []).flatMap((option) => option.split(" "));
    const settings = /(?:--config|-c)[= ](\S+)/.exec(own)?.[1];
    const home = settings === undefined ? dirOf(file) : dirOf(joinPath(dirOf(file), settings));
    const isNearer = home !== dirOf(file) && isWithin(home, test);
    const rank = isNearer ? 0 : name === "test" ? 1 : settings === undefined ? 2 : undefined;
    return rank === undefined ? [] : { rank, words: own.startsWith("tsx") ? ["--import", "tsx", ...words] : words };
  });
  return commands.sort((a, b) => a.rank - b.rank)[0]?.words ?? [];
}

function runnerOf(row: Row): Runner {
  return {
    id: row.id,
    invoke(test, project) {
      if (rowOf(test, project) !== row) return undefined;
      const packages = project.packagesAbove(test, MANIFEST);
      const starts = (each: Package): boolean => Object.values(each.scripts).some((text) => row.script.test(text));
      const home = packages.find((each) => starts(each) || dependsOn(each, row.dependency));
      const settings = row.settings && project.above(test, row.settings)[0];
      const [nearest = packages[0]?.file ?? ""] = [settings ?? [], home?.file ?? []]
        .flat()
        .sort((a, b) => dirOf(b).length - dirOf(a).length);
      const cwd = dirOf(nearest);
      const options = home && dirOf(home.file) === cwd ? optionsOf(row, home, test) : [];
      const operand = operandFor(cwd, test);
      if (row.alone?.paths.test(operand)) return { cwd, argv: [...row.alone.argv, ...options, operand], selectors: [] };
      return { cwd, argv: [...row.argv, ...options], selectors: [row.operand?.(operand) ?? operand] };
    },
  };
}

/** A package whose runner is another runs all its tests. */
const packageScript: Runner = {
  id: "npm",
  invoke(test, project) {
    const [{ file = "", scripts = {} } = {}] = project.packagesAbove(test, MANIFEST);
    const isBrowsers = /\.cy\.|(?:^|\/)(?:cypress|e2e)\//.test(relativeTo(dirOf(file), test));
    const hasScript = "test" in scripts && !/no test specified/.test(String(scripts.test));
    return hasScript && !isBrowsers ? { cwd: dirOf(file), argv: ["npm", "test"], selectors: [] } : undefined;
  },
};

/** The usual names of what a runner loads before every test. */
const SETUP = /(?:(?:^|[/._-])(?:setup|teardown|preload|bootstrap)|Setup|Teardown)(?![a-z])[^/]*$/;
const SETTINGS = /(?:^|\/)(?:(?:vite|vitest|jest|playwright)[.-][^/]+|\.mocharc\.\w+|bunfig\.toml|package\.json)$/;
const SETUP_OPTION = /\b(?:setupFiles\w*|globalSetup|globalTeardown|preload)["']?\s*[:=]\s*(?:\[[^\]]*|.*)/g;
const QUOTED_PATH = /["'`](?:<rootDir>\/)?([\w./-]+)["'`]/g;

const withoutExtension = (path: string): string => path.replace(/\.[cm]?[jt]sx?$/, "");

/** Each setup file that a runner's settings name, without its extension, and the file that names it. */
const configuredSetups = weaklyMemoized((project: TestProject) => {
  const setups = new Map<string, string>();
  for (const settings of project.matching(SETTINGS)) {
    const text = project.read(settings);
    // Mocha calls them `require` and `file`, which mean other things elsewhere.
    const options = settings.includes(".mocharc") ? text : (text.match(SETUP_OPTION)?.join("\n") ?? "");
    for (const [, path = ""] of options.matchAll(QUOTED_PATH))
      setups.set(withoutExtension(joinPath(dirOf(settings), path)), settings);
  }
  return setups;
});

function setsUp(path: string, project: TestProject): string | undefined {
  const isNamed = SETUP.test(path) && /test|spec|jest/i.test(path) && !tests.hasTestName(path);
  const from =
    configuredSetups(project).get(withoutExtension(path)) ??
    (isNamed && project.importers(path).length === 0 ? path : undefined);
  return from && dirOf(project.packagesAbove(from, MANIFEST)[0]?.file ?? "");
}

/** The rows. */
export const testing: Testing = {
  isTest(path, project) {
    if (/\.stories\./.test(path) || !tests.isTestCode(path)) return false;
    if (isSurelyTest(path)) return true;
    if (SUPPORT.test(path) || project.importers(path).some(tests.isTestCode) || setsUp(path, project) !== undefined)
      return false;
    // A test may be a plain script of assertions.
    const text = project.read(path);
    return DECLARES_TEST.test(text) || !/^export\b|\bexports\b|^declare\b/m.test(text);
  },
  setsUp,
  settings: /(?:^|\/)(?:[^/]*\.(?:config|conf|workspace|preset)(?:\.\w+)?|\.[^/]*rc)\.[cm]?[jt]s$/,
  runners: [...ROWS.map(runnerOf), packageScript],
};
