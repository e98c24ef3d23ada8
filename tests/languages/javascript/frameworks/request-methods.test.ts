import { expect, test } from "bun:test";
import { mapOf, routeLines } from "../../../support/link.ts";

const NEXT = { "package.json": { dependencies: { next: "16" } } };
const handler = (body) => `export default async function handler(req, res) { ${body} }`;
const REFUSE = "return res.status(405).end();";

test.each([
  [
    handler(
      `switch (req.method) { case "GET": case "HEAD": res.json(1); break; case "PUT": return save(); default: ${REFUSE} }`,
    ),
    "GET HEAD PUT",
  ],
  [
    handler(
      `const { method } = req; if (method === "POST") { save(); } else if (method === "GET") { list(); } else { ${REFUSE} }`,
    ),
    "GET POST",
  ],
  [handler(`try { if (req.method !== "POST") throw new MethodNotAllowedError(); save(); } catch { fail(); }`), "POST"],
  [handler(`if (!["GET", "DELETE"].includes(req.method)) { ${REFUSE} } work();`), "DELETE GET"],
  [handler(`if (await user(req)) { if (req.method === HttpMethod.Patch) return save(); ${REFUSE} } deny();`), "PATCH"],
  [handler(`if (req.method === "POST") save();`), "POST"],
  [
    `const table = { GET: list, POST: save };\n${handler(`const run = table[req.method]; if (!run) { ${REFUSE} } run(req, res);`)}`,
    "GET POST",
  ],
  ["const routes = byMethod({ GET: list, DELETE: drop });\nexport default withLog(routes);", "DELETE GET"],
  [
    `const run = (req, res) => { if (req.method?.toUpperCase() !== "PUT") { ${REFUSE} } save(); };\nexport default withUser(run);`,
    "PUT",
  ],
  // Any other method is served too.
  [
    handler(
      `if (req.method === "POST") return save(); const found = find(); if (!found) return res.status(404).end(); res.json(found);`,
    ),
    "ALL",
  ],
  [handler(`if (req.method === "OPTIONS") return res.end(); work();`), "ALL"],
  [handler(`if (req.method === "DELETE") { ${REFUSE} } work();`), "ALL"],
  ["export default proxy({ target: 1, get: 2 });", "ALL"],
])("%s", async (code, methods) => {
  const lines = routeLines(await mapOf({ ...NEXT, "pages/api/pots.ts": code }));
  expect(lines).toEqual(methods.split(" ").map((method) => `${method} /api/pots`));
});

test("a base path from validated variables is empty while its variable is not set", async () => {
  const map = await mapOf({
    ...NEXT,
    "env.js":
      'import { cleanEnv, str } from "envalid";\nexport default cleanEnv(process.env, { MOUNT: str({ default: "" }) });',
    "next.config.js": 'import env from "./env.js";\nexport default { basePath: env.MOUNT };',
    "app/pots/route.ts": "export function GET() {}",
  });
  expect([routeLines(map), map.gaps.map(({ reason }) => reason)]).toEqual([
    ["GET /pots"],
    [expect.stringContaining("MOUNT")],
  ]);
});
