// A project's test files, and the files that a runner loads for them though no test imports them.
import { posix } from "node:path";
import { ancestorsOf, dirOf, isWithin } from "../../base/files/paths.ts";
import { classify, hasTestName, isTestCode } from "../../languages/list.ts";
import type { ProjectMap } from "../../model/project-map.ts";
import { FIXTURES } from "../reach.ts";
import type { Imports } from "../symbols/resolver.ts";

/** The usual names of what a runner loads before every test. */
const SETUP = /(?:(?:^|[/._-])(?:setup|teardown|preload|bootstrap)|Setup|Teardown|_helper)(?![a-z])[^/]*$/;

/** What lies among tests and is never run as one. */
const SUPPORT =
  /(?:^|\/)(?:__mocks__|__fixtures__|fixtures?|mocks?|support|helpers?|utils?|factories|testdata)(?:\/|\.\w+$)|__init__|\.d\.[cm]?ts$|\.config\./;

const DATA_FOLDER = /(?:^|\/)(?:__fixtures__|testdata|__\w*snapshots__)\//;

const RUNNER_SETTINGS =
  /(?:^|\/)(?:(?:vite|vitest|jest|playwright)[.-][^/]+|\.mocharc\.\w+|bunfig\.toml|package\.json)$/;
const SETUP_OPTION = /\b(?:setupFiles\w*|globalSetup|globalTeardown|preload)["']?\s*[:=]\s*(?:\[[^\]]*|.*)/g;
const QUOTED_PATH = /["'`](?:<rootDir>\/)?([\w./-]+)["'`]/g;

const withoutExtension = (path: string): string => path.replace(/\.[cm]?[jt]sx?$/, "");

/** Each setup file that a runner's settings name, without its extension, and the file that names it. */
function configuredSetups(files: readonly string[], read: (path: string) => string): Map<string, string> {
  const setups = new Map<string, string>();
  for (const settings of files.filter((file) => RUNNER_SETTINGS.test(file))) {
    const text = read(settings);
    // Mocha calls them `require` and `file`, which mean other things elsewhere.
    const options = settings.includes(".mocharc") ? text : (text.match(SETUP_OPTION)?.join("\n") ?? "");
    for (const [, path = ""] of options.matchAll(QUOTED_PATH))
      setups.set(withoutExtension(posix.join(dirOf(settings), path)), settings);
  }
  return setups;
}

/** The tests of a project. */
export class Suite {
  /** The files that a runner takes as tests. One in a test folder counts without a test's name if nothing imports it. */
  readonly tests: string[];
  readonly #imports: Imports;
  readonly #packages: ReadonlySet<string>;
  readonly #configured: ReadonlyMap<string, string>;

  constructor({ files, config }: ProjectMap, imports: Imports, read: (path: string) => string) {
    this.#imports = imports;
    this.#packages = new Set(config.packages.map(({ file }) => dirOf(file)));
    this.#configured = configuredSetups(files, read);
    this.tests = files.filter((file) => {
      if (hasTestName(file))
        return classify(file)?.kind.role === "source" && !FIXTURES.test(file) && !/\.stories\./.test(file);
      return this.#isUnimported(file) && !SETUP.test(file) && !SUPPORT.test(file);
    });
  }

  /** Whether a file is test code that neither other test code's import nor a runner's settings lead to. */
  #isUnimported(path: string): boolean {
    if (!isTestCode(path) || classify(path)?.kind.role !== "source" || FIXTURES.test(path)) return false;
    return !this.#configured.has(withoutExtension(path)) && !this.#imports.importersOf(path).some(isTestCode);
  }

  /** Whether tests can only use a file by its place, as they do a mock, or a fixture that they read from the disk. */
  isLooseSupport(path: string): boolean {
    return SUPPORT.test(path) && !hasTestName(path) && this.#isUnimported(path);
  }

  /** Whether a document or a picture lies where tests keep what they read. */
  isData(path: string): boolean {
    return DATA_FOLDER.test(path) || (isTestCode(`${this.folderAround(path)}/`) && !/readme/i.test(path));
  }

  /** The nearest folder around a file that has tests. */
  folderAround(path: string): string | undefined {
    return ancestorsOf(path).find((dir) => this.#hasTests(dir));
  }

  /** The folder of the nearest package around a file that has tests, or else the root. */
  packageAround(path: string): string {
    return ancestorsOf(path).find((dir) => this.#packages.has(dir) && this.#hasTests(dir)) ?? "";
  }

  #hasTests(dir: string): boolean {
    return this.tests.some((test) => isWithin(dir, test));
  }

  /** The folder whose tests all run after a setup file, if the file is one. */
  setUpBy(path: string): string | undefined {
    const settings = this.#configured.get(withoutExtension(path));
    if (settings) return this.packageAround(settings);
    const isSetup = SETUP.test(path) && /test|spec|jest/i.test(path) && !hasTestName(path);
    return isSetup && this.#imports.importersOf(path).length === 0 ? this.packageAround(path) : undefined;
  }
}
