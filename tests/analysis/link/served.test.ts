// An edit of a file that is routed by its name has only that file's rows made again.
import { expect, test } from "bun:test";
import fc from "fast-check";
import { linked } from "../../support/link.ts";
import { edited, randomEdit } from "../../support/random-edits.ts";

const handlers = 'import { withUser } from "../auth";\nexport const GET = withUser(list);\nexport function POST() {}\n';
const APPS = {
  "web/package.json": '{"dependencies":{"next":"15"}}',
  "web/vercel.json": "{}",
  "web/middleware.ts": 'export function middleware() {}\nexport const config = { matcher: "/api/:path*" };\n',
  "web/api/ping.ts": "export function GET() {}\nexport default function ping() {}\n",
  "web/app/auth.ts": "export const withUser = (handler) => handler;\nexport function DELETE() {}\n",
  "web/app/layout.tsx": "export default function Layout() { return <p />; }\n",
  "web/app/page.tsx":
    'export default function Home() {\n  async function save() { "use server"; }\n  return <p />;\n}\n',
  "web/app/about/page.tsx": 'export { default } from "../page";\nexport default function About() {}\n',
  "web/app/actions.ts": '"use server";\nexport async function send() {}\nexport { withUser } from "./auth";\n',
  "web/app/api/route.ts": handlers,
  "web/app/all/route.ts": 'export function PUT() {}\nexport * from "../auth";\nexport * from "elsewhere";\n',
  "web/app/sitemap.ts": "export default function sitemap() {}\nexport function generateSitemaps() {}\n",
  "web/pages/api/old.ts": 'export default function old(req) {\n  if (req.method === "POST") return 1;\n}\n',
  "kit/src/routes/+server.ts": 'export function GET() {}\nexport { fallback } from "./shared";\n',
  "kit/src/routes/shared.ts": "export function fallback() {}\n",
  "kit/src/routes/+page.svelte": "<p>Home</p>\n",
};

test("after any edits, the rows are those of a fresh scan, in the same order", async () => {
  const property = fc.asyncProperty(fc.array(randomEdit, { minLength: 12, maxLength: 12 }), async (steps) => {
    let [files, last] = [APPS, await linked(APPS)];
    for (const step of steps) {
      files = edited(APPS, files, step);
      const [next, fresh] = [await linked(files, last), await linked(files)];
      expect(next.map).toEqual(fresh.map);
      for (const list of ["routes", "pages", "entry_points"])
        expect(next.links.conventions[list]).toEqual(fresh.links.conventions[list]);
      last = next;
    }
  });
  await fc.assert(property, { seed: 5, numRuns: Number(process.env.RUNS ?? 30), endOnFailure: true });
}, 600_000);

async function afterEditing(text) {
  const before = await linked(APPS);
  const after = await linked({ ...APPS, "web/app/api/route.ts": text }, before);
  const [old, now] = [before, after].map(({ links }) => links.conventions);
  const made = now.routes.filter((route) => !old.routes.includes(route));
  return { old, now, made: made.map(({ method, url, line }) => `${method} ${url}:${line}`) };
}

test("an export that is no handler changes nothing", async () => {
  const { old, now } = await afterEditing(`${handlers}export const maxDuration = 60;\n`);
  expect(now).toBe(old);
});

test("a handler that moves leaves the other files' rows alone", async () => {
  expect((await afterEditing(`\n${handlers}`)).made).toEqual(["GET /api:3", "POST /api:4"]);
});

test("a handler from another file is followed there", async () => {
  const { now } = await afterEditing('export { DELETE } from "../auth";\n');
  expect(now.routes.filter(({ url }) => url === "/api")).toMatchObject([
    { method: "DELETE", handled_by: { file: "web/app/auth.ts", line: 2 } },
  ]);
});
