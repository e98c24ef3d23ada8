import { expect, test } from "bun:test";
import { modelDiagram } from "../../lib/render/diagrams/models.ts";
import { renderDocument } from "../../scripts/index.ts";
import { mapOf } from "../support/link.ts";
import { mapped, succeed } from "../support/map.ts";
import { run } from "../support/run.ts";

const model = (name, ...fields) => `model ${name} {\n${fields.join("\n")}\n}\n`;
const SCHEMA = [
  model("User", "id Int", "posts Post[]", "profile Profile?"),
  model("Profile", "userId Int", "user User"),
  model("Post", "author User", "tags Tag[]"),
  model("Tag", "posts Post[]"),
].join("");
const mermaid = async (files, sections) =>
  (await renderDocument(await mapOf(files), { format: "mermaid", template: "", sections })).split("\n").slice(1);

test("each pair of models has one relation, from the one that holds the key", async () => {
  const lines = await mermaid({ "db.prisma": SCHEMA });
  expect(lines.slice(0, 4)).toEqual(["erDiagram", '  m0["User"] {', "    Int id", "  }"]);
  expect(lines.filter((line) => line.includes("--"))).toEqual([
    '  m2 }o--o| m0 : "author"',
    '  m1 |o--o| m0 : "user"',
    '  m3 }o--o{ m2 : "tags"',
  ]);
});

test("a model that very many refer to is a hub", async () => {
  const many = Array.from({ length: 30 }, (_, at) => model(`M${at}`, "user User")).join("");
  const { nodes } = modelDiagram(await mapOf({ "db.prisma": SCHEMA + many }));
  expect(nodes.filter(({ isHub }) => isHub).map(({ name }) => name)).toEqual(["User"]);
});

test("folders are joined by their imports, tests aside, and their names stay text", async () => {
  const files = {
    "app/a.ts": 'import "../l\\"i<b/c.ts";',
    "app/b.ts": 'import "../l\\"i<b/c.ts";',
    'l"i<b/c.ts': "export {};",
    "tests/a.ts": 'import "../app/a.ts";',
  };
  expect(await mermaid(files, ["ranking"])).toEqual([
    "flowchart LR",
    '  f0["app/"]',
    '  f1["l#34;i#60;b/"]',
    "  f0 -->|2| f1",
    "",
  ]);
});

test("the command gives Mermaid, takes a base URL for links, and refuses any other kind of address", async () => {
  const root = await mapped({ "db.prisma": SCHEMA });
  expect((await succeed(root, ["render", "--format", "mermaid"])).mermaid).toContain("erDiagram");
  for (let round = 0; round < 2; round++) await succeed(root, ["render", "--format", "mermaid", "-o", "models.mmd"]);
  const { html } = await succeed(root, ["render", "--format", "html", "--links", "https://example.com/blob/main"]);
  expect(html).toContain('href="https://example.com/blob/main/db.prisma#L6"');
  expect(html).not.toContain(root);
  for (const args of [
    ["html", "--links", "javascript:alert(1)"],
    ["mermaid", "--sections", "routes"],
  ])
    expect((await run(["render", "--root", root, "--format", ...args])).code).toBe(2);
});

test("an arrow starts at the key, whichever side declares the relation, and none is drawn through others", async () => {
  const model = (name, body, base = "ApplicationRecord") => [
    `app/models/${name.toLowerCase()}.rb`,
    `class ${name} < ${base}\n${body}\nend\n`,
  ];
  const files = Object.fromEntries([
    ["Gemfile", 'gem "rails"'],
    [
      "app/models/application_record.rb",
      "class ApplicationRecord < ActiveRecord::Base\nself.abstract_class = true\nend",
    ],
    model("Family", "has_many :accounts\nhas_many :entries, through: :accounts\nhas_and_belongs_to_many :tags"),
    model("Account", "belongs_to :family\nbelongs_to :accountable, polymorphic: true\nhas_many :entries"),
    model("Savings", "", "Account"),
    model("Loan", "has_one :account, as: :accountable"),
    model("Entry", ""),
    model("Tag", ""),
  ]);
  const { edges } = modelDiagram(await mapOf(files));
  expect(edges.map(({ from, to, isMutual }) => `${from.name} ${isMutual ? "-" : ">"} ${to.name}`).sort()).toEqual([
    "Account > Family",
    "Account > Loan",
    "Entry > Account",
    "Tag - Family",
  ]);
});

test("the overview draws every package, used or not", async () => {
  const files = {
    "package.json": "{}",
    "apps/web/package.json": '{"name": "web", "devDependencies": {"lint": "*"}}',
    "apps/web/a.ts": 'import "../../libs/ui/b.ts";',
    "libs/ui/package.json": '{"name": "ui"}',
    "libs/ui/b.ts": "export {};",
    "libs/lint/package.json": '{"name": "lint"}',
    "tools/cli/package.json": '{"name": "cli"}',
  };
  expect((await mermaid(files, ["overview"])).slice(1, -1).map((line) => line.trim())).toEqual([
    ...["apps/web/", "libs/lint/", "libs/ui/", "tools/cli/"].map((name, at) => `f${at}["${name}"]`),
    "f0 -->|1| f2",
    "f0 -->|1| f1",
  ]);
});
