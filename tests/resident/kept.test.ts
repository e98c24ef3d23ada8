// What a resident process keeps for `check` and `impact`: a commit's tree, the past version and the graph.
import { expect, test } from "bun:test";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { runCheck } from "../../lib/check/io/check.ts";
import { git, repository, write } from "../support/project.ts";
import { ask, reside } from "./support.ts";

const user = (name) => `import { ${name} } from "./a";\nexport function use() {\n  ${name}();\n}\n`;

test.if(process.platform === "linux")(
  "check answers as a new process does, whatever git and edits have done",
  async () => {
    const root = repository({
      "a.ts": "export function greet() {}\nexport function wave() {}\n",
      "b[1].ts": user("greet"),
      "b.test.ts": 'import { use } from "./b[1]";\ntest("it", () => use());\n',
    });
    const { child } = await reside(root);
    const steps = [
      [() => {}, []],
      [() => write(root, { "a.ts": "export function wave() {}\n" }), ["b[1].ts:1"]],
      [() => write(root, { "a.ts": "\nexport function greet(name) {}\n" }), ["b[1].ts:3"]],
      [() => write(root, { "b[1].ts": `\n${user("wave")}` }), ["b[1].ts:2"]],
      [() => git(root, "checkout", "a.ts"), []],
      [() => git(root, "commit", "-am", "second"), []],
      [() => rmSync(join(root, "a.ts")), ["b[1].ts:2"]],
    ];
    try {
      for (const [step, errors] of steps) {
        step();
        const { root: _, state_dir, version, code, ...served } = (await ask(root, ["check"])).data;
        expect((await runCheck({ root, stateDir: join(root, "../state") })).data).toMatchObject(served);
        const found = served.findings.filter(({ severity }) => severity === "error");
        expect(found.map(({ file, line }) => `${file}:${line}`)).toEqual(errors);
      }
    } finally {
      child.kill("SIGKILL");
    }
  },
);

const server = (...urls) =>
  `import express from "express";\nconst app = express();\n${urls.map((url) => `app.get("${url}", () => {});\n`).join("")}`;

test.if(process.platform === "linux")(
  "a past version that is the last check's work tree has that one's routes",
  async () => {
    const root = repository({ "app.js": server("/pots"), "client.js": 'fetch("/pans");\n' });
    const { child } = await reside(root);
    const served = async (...args) => (await ask(root, args)).data;
    try {
      write(root, { "app.js": server("/pots", "/pans") });
      expect((await served("check")).findings.map(({ rule }) => rule)).toEqual(["route-opened"]);
      git(root, "commit", "-am", "second");
      write(root, { "app.js": server("/pots") });
      const { findings } = await served("check");
      expect(findings.map(({ rule, file }) => `${rule} ${file}`)).toEqual([
        "missing-route client.js",
        "route-removed app.js",
      ]);
      expect((await runCheck({ root, stateDir: join(root, "../state") })).data.findings).toEqual(findings);
    } finally {
      child.kill("SIGKILL");
    }
  },
);
