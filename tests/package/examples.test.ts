// The library's examples in the manual, each run as it is printed.
import { expect, test } from "bun:test";
import { join } from "node:path";
import { read, repository, write } from "../support/project.ts";
import { bin, checkout, start } from "../support/run.ts";

const EXAMPLES = [...read(checkout, "docs/package.md").matchAll(/^```ts\n(.*?)^```/gms)].map(([, code]) => code);
const PRINTED = [/url: "\/users\/:id".*check_failed.*findings/s, /^\+Ship on Friday\.$/m, /Cart is in cart\.ts/];

test.each(PRINTED.map((printed, at) => [at + 1, printed]))(
  "example %d prints what it says",
  async (number, printed) => {
    expect(EXAMPLES).toHaveLength(PRINTED.length);
    const cwd = repository({
      "app.js":
        'import express from "express";\nimport { show } from "./users.js";\nexpress().get("/users/:id", show);\n',
      "users.js": "export function show() {}\n",
      "notes.md": "Ship on Monday.\n",
    });
    const code = EXAMPLES[number - 1].replace('"freshmap"', JSON.stringify(join(checkout, "scripts/index.ts")));
    write(cwd, { "users.js": "export function display() {}\n", "../example.ts": code });
    expect((await start(bin().with(-1, "../example.ts"), { cwd }).done).stdout).toMatch(printed);
  },
);
