// Ruby's tests: RSpec, and Minitest with or without Rails.
import { childOf, dirOf, operandFor } from "../../base/files/paths.ts";
import type { Runner, Testing, TestProject } from "../../model/runners.ts";

const TEST_NAME = /(?:_(?:spec|test)|(?:^|\/)test\/(?:.*\/)?test_(?!helper)[^/]*)\.rb$/;
const NO_TEST = /(?:^|\/)(?:app|(?:spec|test)\/(?:support|fixtures|factories|dummy))\//;

const HAS_TESTS = /^\s*(?:class \S+\s*<|(?:\w+\.)?[fx]?(?:describe|feature)\b)/m;

/** A module or shared examples run only where they are included. */
const SHARES_TESTS = /^\s*(?:module |(?:RSpec\.)?shared_)/m;

function isTest(path: string, project: TestProject): boolean {
  if (!TEST_NAME.test(path) || NO_TEST.test(path)) return false;
  return HAS_TESTS.test(project.read(path)) || !SHARES_TESTS.test(project.read(path));
}

/** The folder that holds the Gemfile, or else `spec/` or `test/`, and what starts a command there. */
function homeOf(test: string, project: TestProject): [cwd: string, prefix: string[]] {
  const gemfiles = project.above(test, /^(?:Gemfile|gems\.rb)$/);
  const [marker] = project.above(test, /^(?:Gemfile|gems\.rb|\.rspec|.*\.gemspec)$/);
  const cwd = marker === undefined ? (/^(.*?)\/?(?<![^/])(?:spec|test)\//.exec(test)?.[1] ?? "") : dirOf(marker);
  return [cwd, gemfiles.length > 0 ? ["bundle", "exec"] : []];
}

const rspec: Runner = {
  id: "rspec",
  invoke(test, project) {
    const helpers = project.above(test, /^spec_helper\.rb$/);
    const isMinitest = [test, ...helpers].some((path) => /^require ["']minitest\/autorun/m.test(project.read(path)));
    if (!test.endsWith("_spec.rb") || isMinitest) return undefined;
    const [cwd, prefix] = homeOf(test, project);
    return { cwd, argv: [...prefix, "rspec"], selectors: [operandFor(cwd, test)] };
  },
};

const minitest: Runner = {
  id: "minitest",
  invoke(test, project) {
    const [cwd, prefix] = homeOf(test, project);
    const isRails = ["bin/rails", "config/application.rb"].some((path) => project.has(childOf(cwd, path)));
    const loadAll = [
      "ruby",
      "-Ilib",
      "-Itest",
      "-Ispec",
      "-e",
      "ARGV.shift(ARGV.size).each { |f| require File.expand_path(f) }",
    ];
    return { cwd, argv: [...prefix, ...(isRails ? ["rails", "test"] : loadAll)], selectors: [operandFor(cwd, test)] };
  },
};

/** `.rspec` requires the helper, and a helper usually requires all of `support/`. */
function setsUp(path: string, project: TestProject): string | undefined {
  const [, dir, support] =
    /^((?:.*\/)?(?:spec|test))\/(?:(?:spec|rails|test)_helper\.rb$|(support\/.*)\.rb$)/.exec(path) ?? [];
  if (support === undefined) return dir;
  const helpers = ["spec", "rails", "test"].map((name) => project.read(`${dir}/${name}_helper.rb`)).join("");
  return helpers === "" || helpers.includes(support) || /^[^#\n]*\bsupport\b[^\n]*\*/m.test(helpers) ? dir : undefined;
}

/** The rows. */
export const testing: Testing = {
  isTest,
  setsUp,
  starts: (path) =>
    /^(.*?)\/?(?<![^/])config\/(?:initializers\/.*|application|boot|environment|environments\/test)\.rb$/.exec(
      path,
    )?.[1],
  runners: [rspec, minitest],
};
