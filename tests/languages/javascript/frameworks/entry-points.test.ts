// Entry points in JavaScript. The samples' names are those that the real libraries give.
import { expect, test } from "bun:test";
import { changeSections } from "../../../../lib/check/diff/report.ts";
import { subtract } from "../../../../lib/check/diff/subtract.ts";
import { answer, checkQuestion } from "../../../../lib/query/answer.ts";
import { entryPoints } from "../../../../lib/render/sections/entry-points.ts";
import { codeLine } from "../../../support/code-line.ts";
import { gapLines, mapOf } from "../../../support/link.ts";
import { CITTY, COMMANDER, graphqlSample, SCHEDULE, TRPC } from "./samples/servers.ts";

const entryLines = ({ entry_points }) => entry_points.map((entry) => `${entry.kind} ${entry.name}: ${codeLine(entry)}`);
const RESOLVERS = [
  "resolver Mutation.water: Pots.water",
  "resolver Pot.soil: Pots.soil",
  "resolver Query.pots: Pots.all",
];

test.each([
  [
    "tRPC",
    TRPC,
    [
      "procedure ping: (anonymous)",
      "procedure pots.care.water: isMember > water",
      "procedure pots.list: (anonymous)",
      "procedure seeds.sown: (anonymous)",
    ],
  ],
  ["Nest's resolvers", graphqlSample("@nestjs/graphql", "ResolveField"), RESOLVERS],
  ["TypeGraphQL", graphqlSample("type-graphql", "FieldResolver"), RESOLVERS],
  ["Nest's schedule", SCHEDULE, ["job Tasks.prune: Tasks.prune", "job morning: Tasks.water", "job pulse: Tasks.check"]],
  ["citty", CITTY, ["command garden seeds sow: run", "command garden water: run"]],
  [
    "commander",
    COMMANDER,
    [
      "command garden prune: -",
      "command garden rest: (anonymous)",
      "command garden seeds sow: (anonymous) > (anonymous)",
      "command garden water: water",
    ],
  ],
])("%s", async (_, files, expected) => {
  const map = await mapOf(files);
  expect([entryLines(map), gapLines(map)]).toEqual([expected, []]);
});

test("commander's own program, shared between files", async () => {
  const map = await mapOf({
    "cli.js": 'const { program } = require("commander");\nrequire("./sow");\nprogram.name("garden").parse();',
    "sow.js": 'const { program } = require("commander");\nprogram.command("sow <kind>").action(() => {});',
  });
  expect(entryLines(map)).toEqual(["command garden sow: (anonymous)"]);
});

test("tRPC: a part of a router that is not known is a gap", async () => {
  const map = await mapOf({ ...TRPC, "seeds.ts": 'import { seeds } from "seed-bank";\nexport default seeds;' });
  expect(gapLines(map)).toEqual(["root.ts:5 seeds could not be worked out: procedures may be missing"]);
});

test("tRPC: procedures in no router, and routers that are not followed, are gaps", async () => {
  const spare = 'import { memberProcedure } from "./trpc";\nexport const spare = memberProcedure.query(() => 1);';
  expect(gapLines(await mapOf({ ...TRPC, "spare.ts": spare }))).toEqual([
    "spare.ts:null no router was found that holds the procedures here",
  ]);
  expect(gapLines(await mapOf({ "trpc.ts": TRPC["trpc.ts"] }))).toEqual([
    "trpc.ts:null tRPC is set up here, but its procedures were not found",
  ]);
});

test("server actions: a module's exports but not its types, and functions with the directive", async () => {
  const map = await mapOf({
    "actions.ts": `"use server";
      import { memberAction } from "safe";
      export type Result = string;
      export async function water() {}
      export const prune = memberAction.schema(1).action(async () => {});
      async function helper() {}`,
    "page.tsx": `export default function Page() {
        const note = "use server";
        async function sow() { "use server"; }
        return <form action={async () => { "use server"; }} />;
      }`,
  });
  expect(map.entry_points.map(({ name, file, line }) => `${name} ${file}:${line}`)).toEqual([
    "Page.anonymous page.tsx:4",
    "prune actions.ts:5",
    "sow page.tsx:3",
    "water actions.ts:4",
  ]);
  expect(codeLine(map.entry_points[1])).toBe("memberAction > prune");
});

test("BullMQ and Bull: workers, repeating jobs and Nest's processors", async () => {
  const map = await mapOf({
    "work.ts": `import { Queue, Worker } from "bullmq";
      async function water() {}
      export function start() {
        new Worker("care", water);
        new Worker(process.argv[2], water);
        new Queue("care").upsertJobScheduler("daily", { every: 1000 });
      }`,
    "old.js":
      'const Queue = require("bull");\nconst mail = new Queue("mail");\nmail.process("welcome", 2, function send() {});',
    "nest.ts": `import { Processor, WorkerHost } from "@nestjs/bullmq";
      @Processor("photos") export class Photos extends WorkerHost { async process() {} }`,
  });
  expect(entryLines(map)).toEqual([
    "consumer ?: water",
    "consumer care: water",
    "consumer mail.welcome: (anonymous)",
    "consumer photos: Photos.process",
    "job care.daily: water",
  ]);
  expect(gapLines(map)).toEqual(["work.ts:5 the name of this consumer is known only at run time"]);
});

test("a package's bins are at their source, or else at the manifest", async () => {
  const map = await mapOf({
    "package.json": { name: "@home/garden", bin: "./dist/cli.js" },
    "src/cli.ts": "",
    "shed/package.json": { bin: { rake: "bin/rake", hoe: "out/hoe.js" } },
    "shed/bin/rake": "",
  });
  expect(map.entry_points.map(({ name, file }) => `${name} ${file}`)).toEqual([
    "garden src/cli.ts",
    "hoe shed/package.json",
    "rake shed/bin/rake",
  ]);
});

test("query entry lists all, a kind or a name, and suggests on a miss", async () => {
  const map = await mapOf({ ...TRPC, ...SCHEDULE });
  const ask = (text) => answer(map, checkQuestion({ kind: "entry", text }));
  const names = async (text) => (await ask(text)).matches.map(({ name }) => name);
  expect(await names("")).toHaveLength(7);
  expect(await names("jobs")).toEqual(["Tasks.prune", "morning", "pulse"]);
  expect(await names("POTS")).toEqual(["pots.care.water", "pots.list"]);
  expect(await ask("pots.lsit")).toMatchObject({ matches: [], near: [{ name: "pots.list" }] });
});

test("the section keeps every kind under a budget, and diff ignores moved lines", async () => {
  const map = await mapOf({ ...TRPC, ...SCHEDULE });
  expect(
    entryPoints
      .shorten(map)(100)
      .rows.slice(0, 2)
      .map((row) => row.split(":")[0]),
  ).toEqual(["job", "procedure"]);
  const later = await mapOf({ ...TRPC, "tasks.ts": `\n${SCHEDULE["tasks.ts"].replace("morning", "dawn")}` });
  const sections = changeSections({ added: subtract(later, map), removed: subtract(map, later) });
  expect(sections).toEqual([["Entry points", ["- job morning  tasks.ts", "+ job dawn  tasks.ts:4"]]]);
});
