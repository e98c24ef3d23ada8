// Gives `--only commands` to the real runners. It needs the npm registry and other languages' tools, so `npm test` leaves
// it out. A runner that is not installed is skipped. On Debian:
//   apt-get install python3-django python3-pytest golang cargo ruby-rspec ruby-railties ruby-actionpack ruby-bundler \
//     phpunit maven gradle junit4 libsurefire-java libmaven-compiler-plugin-java libmaven-resources-plugin-java
import { beforeAll, expect, test } from "bun:test";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { project, write } from "../../support/project.ts";
import { ENV, shell } from "../../support/run.ts";

const MAVEN_REPOSITORY = "/usr/share/maven-repo";
const succeeds = (line) => spawnSync("sh", ["-c", line], { stdio: "ignore" }).status === 0;
const python = ["python3", "/usr/bin/python3"].find((each) => succeeds(`${each} -c "import django, pytest"`));

let packages;
beforeAll(() => {
  packages = project({ "package.json": {} });
  const names = ["vitest@3", "jest@29", "mocha@11", "@playwright/test"];
  execFileSync("npm", ["install", "--no-audit", "--no-fund", ...names], { cwd: packages, stdio: "ignore" });
  // Debian has no `python`.
  mkdirSync(join(packages, "bin"));
  write(packages, { "bin/python": `#!/bin/sh\nexec ${python} "$@"\n` });
  execFileSync("chmod", ["+x", join(packages, "bin/python")]);
}, 600_000);

/**
 * Declares the check of one runner. `testOf(name, callee)` gives a test file that calls `used` or `spared` and leaves a
 * mark of its name in the folder $MARKS. The project lies in a folder with a space in its name.
 */
function check(runner, isInstalled, files, testOf, expected = ["one", "two"]) {
  test.skipIf(!isInstalled)(`${runner} runs the tests that are reached, and no other`, async () => {
    const all = { ...files, ...testOf("one", "used"), ...testOf("two", "used"), ...testOf("other", "spared") };
    const root = project(Object.fromEntries(Object.entries(all).map(([path, text]) => [`my app/${path}`, text])));
    symlinkSync(join(packages, "node_modules"), join(root, "my app/node_modules"));
    const marks = project();
    const env = { ...process.env, ...ENV, HOME: process.env.HOME, PATH: `${packages}/bin:${ENV.PATH}`, MARKS: marks };
    const { data } = await shell("freshmap query impact used", { cwd: root });
    expect(new Set(data.reaches.commands.map((command) => command.runner))).toEqual(new Set([runner.split(" ")[0]]));
    const { code, stdout, stderr } = await shell("freshmap query impact used --only commands --raw | sh -e", {
      cwd: root,
      env,
    });
    expect([code, readdirSync(marks).sort()], stdout + stderr).toEqual([0, expected]);
  });
}

const CODE = "export function used() {}\nexport function spared() {}\n";
const script =
  (head, folder = "[id] (a)") =>
  (name, callee) => ({
    [`test/${folder}/${name}.test.js`]: `${head}\nimport { writeFileSync } from "node:fs";\nimport { ${callee} } from "../../code.js";
    it("a", () => { ${callee}(); writeFileSync(process.env.MARKS + "/${name}", ""); });`,
  });
const scripted = (manifest) => ({ "package.json": { type: "module", ...manifest }, "code.js": CODE });

check("vitest", true, scripted({}), script('import { it } from "vitest";'));
check("bun", true, scripted({}), script('import { it } from "bun:test";'));
check("node", true, scripted({}), script('import { it } from "node:test";'));
check("node with plain paths", true, scripted({}), script('import { it } from "node:test";', "a b"));
check(
  "playwright",
  true,
  { ...scripted({}), "playwright.config.js": "export default {};" },
  script('import { test as it } from "@playwright/test";'),
);
check("mocha", true, scripted({ devDependencies: { mocha: "11" } }), script(""));
check(
  "jest",
  true,
  {
    "package.json": { devDependencies: { jest: "29" } },
    "code.js": "exports.used = () => {};\nexports.spared = () => {};\n",
  },
  (name, callee) => ({
    [`test/[id] (a)/${name}.test.js`]: `const { ${callee} } = require("../../code.js");
      it("a", () => { ${callee}(); require("fs").writeFileSync(process.env.MARKS + "/${name}", ""); });`,
  }),
);

const PYTHON = { "shop/__init__.py": "", "shop/code.py": "def used(): pass\ndef spared(): pass\n" };
const pythonTest = (name, callee) => ({
  [`shop/test_${name}.py`]: `import os, unittest\nfrom shop.code import ${callee}
class Case(unittest.TestCase):\n  def test_a(self):\n    ${callee}()\n    open(os.environ["MARKS"] + "/${name}", "w").close()\n`,
});
check("pytest", python, { ...PYTHON, "pytest.ini": "" }, pythonTest);
check(
  "django",
  python,
  {
    ...PYTHON,
    "manage.py":
      "from django.conf import settings\nfrom django.core import management\nsettings.configure()\nmanagement.execute_from_command_line()\n",
  },
  pythonTest,
);

check(
  "go",
  succeeds("go version"),
  {
    "go.mod": "module example.test/a\n",
    "code.go": "package a\nfunc used() {}\nfunc Used() { used() }\nfunc Spared() {}\n",
  },
  (name, callee) => ({
    [`${name}/a_test.go`]: `${name === "two" ? "//go:build slow\n\n" : ""}package ${name}\nimport ("os"; "testing"; "example.test/a")
func TestA(t *testing.T) { a.${callee === "used" ? "Used" : "Spared"}(); os.WriteFile(os.Getenv("MARKS")+"/${name}", nil, 0o600) }\n`,
  }),
);

const rustMark = (name) => `std::fs::write(std::env::var("MARKS").unwrap() + "/${name}", "").unwrap();`;
check(
  "cargo",
  succeeds("cargo --version"),
  {
    "Cargo.toml": '[package]\nname = "a"\nversion = "0.1.0"\nedition = "2021"\n',
    "src/lib.rs": `pub fn used() {}\npub fn spared() {}\n#[test]\nfn inline() { used(); ${rustMark("inline")} }\n`,
  },
  (name, callee) => ({ [`tests/${name}.rs`]: `#[test]\nfn a() { a::${callee}(); ${rustMark(name)} }\n` }),
  ["inline", "one", "two"],
);

check(
  "cargo with doc tests",
  succeeds("cargo --version"),
  {
    "Cargo.toml": '[package]\nname = "a"\nversion = "0.1.0"\nedition = "2021"\n',
    "src/lib.rs": `/// \`\`\`\n/// a::used(); ${rustMark("doc")}\n/// \`\`\`\npub fn used() {}\npub fn spared() {}\n`,
  },
  (name, callee) =>
    callee === "used" ? {} : { [`tests/${name}.rs`]: `#[test]\nfn t() { a::${callee}(); ${rustMark(name)} }\n` },
  ["doc"],
);

const RUBY = { "lib/code.rb": "module Code\n def self.used; end\n def self.spared; end\nend\n" };
const rubyBody = (name, callee) => `Code.${callee}; File.write(ENV["MARKS"] + "/${name}", "")`;
const minitest = (name, callee) => ({
  [`test/${name}_test.rb`]: `require "minitest/autorun"\nrequire_relative "../lib/code"
class ${name.toUpperCase()} < Minitest::Test\n def test_a\n ${rubyBody(name, callee)}\n end\nend\n`,
});
check("rspec", succeeds("rspec --version"), { ...RUBY, ".rspec": "" }, (name, callee) => ({
  [`spec/${name}_spec.rb`]: `require "code"\nRSpec.describe Code do\n it { ${rubyBody(name, callee)} }\nend\n`,
}));
check("minitest", succeeds("ruby -rminitest -e 1"), RUBY, minitest);
check(
  "minitest under Rails",
  succeeds("ruby -rrails -rbundler -e 1"),
  {
    ...RUBY,
    Gemfile: 'gem "railties"\n',
    "bin/rails": 'APP_PATH = File.expand_path("../config/application", __dir__)\nrequire "rails/commands"\n',
    "config/application.rb": 'require "rails"\nclass Shop < Rails::Application; end\n',
  },
  minitest,
);

check(
  "phpunit",
  succeeds("phpunit --version"),
  {
    "composer.json": {},
    "src/Code.php": "<?php namespace A; class Code { static function used() {} static function spared() {} }",
  },
  (name, callee) => ({
    [`tests/${name}Test.php`]: `<?php namespace A; require_once __DIR__ . "/../src/Code.php";
      class ${name}Test extends \\PHPUnit\\Framework\\TestCase {
        function testA() { Code::${callee}(); $this->assertTrue(touch(getenv("MARKS") . "/${name}")); }
      }`,
  }),
);

const JAVA = {
  "core/src/main/java/a/Code.java":
    "package a; public class Code { public static void used() {} public static void spared() {} }",
};

/** The test is inherited, from an abstract class in a module that depends on another. */
const javaTest = (name, callee) => ({
  [`web/src/test/java/a/${name}Contract.java`]: `package a; public abstract class ${name}Contract {
    @org.junit.Test public void a() throws Exception { Code.${callee}(); new java.io.File(System.getenv("MARKS"), "${name}").createNewFile(); }
  }`,
  [`web/src/test/java/a/${name}Test.java`]: `package a; public class ${name}Test extends ${name}Contract {}`,
});

const versionOf = (path) =>
  existsSync(`${MAVEN_REPOSITORY}/${path}`) ? readdirSync(`${MAVEN_REPOSITORY}/${path}`).sort()[0] : undefined;
const PLUGINS = ["compiler", "resources", "surefire"].map((name) => [
  `maven-${name}-plugin`,
  versionOf(`org/apache/maven/plugins/maven-${name}-plugin`),
]);
const coordinates = (name, version = "1", group = "a") =>
  `<groupId>${group}</groupId><artifactId>${name}</artifactId><version>${version}</version>`;
const pom = (inner) => `<project><modelVersion>4.0.0</modelVersion>${inner}</project>`;
const module = (name, dependencies = "") =>
  pom(`<parent>${coordinates("top")}</parent><artifactId>${name}</artifactId>${dependencies}`);
check(
  "maven",
  succeeds("mvn --version") && PLUGINS.every(([, version]) => version),
  {
    ...JAVA,
    ".mvn/maven.config": `--offline\n-Dmaven.repo.local=${MAVEN_REPOSITORY}\n`,
    "pom.xml":
      pom(`${coordinates("top")}<packaging>pom</packaging><modules><module>core</module><module>web</module></modules>
      <dependencies><dependency>${coordinates("junit", "4.x", "junit")}</dependency></dependencies><build><plugins>
      ${PLUGINS.map(([name, version]) => `<plugin>${coordinates(name, version, "org.apache.maven.plugins")}</plugin>`).join("")}</plugins></build>`),
    "core/pom.xml": module("core"),
    "web/pom.xml": module("web", `<dependencies><dependency>${coordinates("core")}</dependency></dependencies>`),
  },
  javaTest,
);
check(
  "gradle",
  succeeds("gradle --version") && existsSync("/usr/share/java/junit4.jar"),
  {
    ...JAVA,
    "gradle.properties": "org.gradle.daemon=false\n",
    "settings.gradle": "include 'core', 'web'\n",
    "core/build.gradle": "apply plugin: 'java'\n",
    "web/build.gradle": `apply plugin: 'java'
      dependencies {
        implementation project(':core')
        testImplementation files('/usr/share/java/junit4.jar', '/usr/share/java/hamcrest.jar')
      }`,
  },
  javaTest,
);
