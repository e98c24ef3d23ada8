// What a checkout offers its users: commands, flags, JSON fields, exports and templates.
// At a release, `bun tests/support/surface.ts > tests/fixtures/released/COMMIT.json` records it.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { removeScratch, repository, write } from "./project.ts";
import { bin, checkout, start } from "./run.ts";

const FILES = {
  "package.json": { name: "shop", scripts: { test: "x" }, dependencies: { next: "15" } },
  "tsconfig.json": { compilerOptions: { paths: { "@/*": ["./*"] } } },
  "app/page.tsx": 'import "./gone"; import { total } from "@/cart"; export default function Home() { return <p /> }',
  "app/api/route.ts": 'import { total } from "@/cart"; export const GET = () => total();',
  "cart.ts": "export interface Cart {}\nexport const total = () => process.env.TAX;",
  "db.prisma": "model User {\n id Int\n boss User\n}",
  "../plan.json": { steps: [{ name: "list", script: "hash", args: ["cart.ts"] }] },
};

const CALLS = [
  "hash",
  "hash missing.ts",
  "validate --session s --content cart.ts",
  "patch",
  "map",
  "render",
  "render --format html",
  "render --format json",
  "query route /api",
  "query route /",
  "query symbol total",
  "query symbol totl",
  "query model User",
  "query env TAX",
  "query importers cart.ts --transitive",
  "query route /api --detail",
  "query outline cart.ts",
  "query source total",
  "query callers total",
  "query callees GET",
  "query impact total",
  "query search cart --budget 200",
  "diff HEAD",
  "diff HEAD --impact",
  "orchestrate plan ../plan.json",
  "orchestrate run ../plan.json",
  "orchestrate status",
  "install claude",
  "install cursor",
  "install git",
  "install codex --mcp",
  "install cron",
];

/** Every path of keys in a value, such as `data.files[].hash`. */
function fieldsOf(value, path = "") {
  if (Array.isArray(value)) return value.flatMap((item) => fieldsOf(item, `${path}[]`));
  if (typeof value !== "object" || value === null) return [path];
  return [path, ...Object.entries(value).flatMap(([key, inner]) => fieldsOf(inner, `${path}.${key}`))];
}

/** Lists of names, by where they belong. */
export async function surfaceOf(top = checkout) {
  const root = repository(FILES);
  write(root, { "new.ts": "export type Added = 1;" });
  const run = (args) => start([...bin().slice(0, -1), join(top, "scripts/freshmap.ts"), ...args], { cwd: root }).done;
  const surface = {
    commands: (await run(["--help"])).stdout.match(/(?<=^ +)[a-z]+(?= {2})/gm),
    exports: Object.keys(await import(join(top, "scripts/index.ts"))),
    scripts: readdirSync(join(top, "scripts")).filter((name) => name.endsWith(".ts")),
    templates: readdirSync(join(top, "templates"), { recursive: true }),
  };
  for (const command of surface.commands)
    surface[`${command} --help`] = (await run([command, "--help"])).stdout.match(/(?<=\s)--?[a-z][a-z-]*/g);
  for (const call of CALLS) surface[call] = fieldsOf((await run(call.split(" "))).envelope).slice(1);
  return Object.fromEntries(Object.entries(surface).map(([key, names]) => [key, [...new Set(names)].sort()]));
}

if (import.meta.main) {
  console.log(JSON.stringify(await surfaceOf(process.argv[2]), null, 2));
  removeScratch();
}
