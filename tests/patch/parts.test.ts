// A part of the map is made, and a section rendered, only when what it reads has changed.
import { expect, test } from "bun:test";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { PARTS } from "../../lib/patch/resolve-map.ts";
import { map, query, render } from "../../scripts/index.ts";
import { START } from "../analysis/link/edits.ts";
import { fixture, linked } from "../support/link.ts";
import { project, read, write } from "../support/project.ts";

test("each part reads only the inputs that it declares", async () => {
  const { sources, links } = await linked({
    ...START,
    ...fixture("django"),
    "README.md": "[a](src/a.ts) [b](gone.md)",
  });
  for (const [part, [inputs, make]] of Object.entries(PARTS)) {
    const reads = new Set();
    const watched = (name, fields) =>
      new Proxy(fields, { get: (_, key) => reads.add(`${name}.${key}`) && fields[key] });
    const files = sources.files.map((file) => ({ ...file, outline: watched("outline", file.outline) }));
    const having = (...fields) => files.filter(({ outline }) => fields.some((field) => outline[field]));
    const view = { files, having, languages: sources.languages };
    make({ sources: view, links: watched("links", links), skipped: [], recent: () => [] });
    const presence = inputs.includes("has.declarations")
      ? ["outline.types", "outline.symbols", "outline.components"]
      : [];
    expect([part, [...reads].filter((input) => ![...inputs, ...presence].includes(input))]).toEqual([part, []]);
  }
});

test("a document that is updated by sections is the one that is rendered whole", async () => {
  const root = project(START);
  const steps = [
    () => write(root, { "src/handlers.ts": "export function GET() {}\nexport class Cart {}\n" }),
    () => write(root, { "docs/new.md": "# ``` 주문\n[x](gone.md)\n" }),
    () => write(root, { "src/env.ts": "export const port = process.env.PORT;\n" }),
    () => rmSync(join(root, "docs"), { recursive: true }),
    () => write(root, { "src/handlers.ts": "\nexport function PUT() {}\n" }),
  ];
  await map({ root });
  for (const [at, step] of steps.entries()) {
    step();
    // A query takes the change in, and leaves the document as it is.
    if (at % 2 === 1) await query({ root, kind: "env", text: "PORT" });
    const { output } = await map({ root, incremental: true });
    await render({ root, output: join(root, "../whole.md") });
    expect(read(output)).toBe(read(root, "../whole.md"));
    expect((await map({ root, check: true })).drift).toEqual([]);
  }
});
