// What could be a secret, or the value of an environment variable, never reaches a file's facts.
import { expect, test } from "bun:test";
import { extract } from "../../lib/analysis/link/extract.ts";

const factsOf = async (path, text) => JSON.stringify(await extract(path, Buffer.from(text)));
const SETTINGS = "from pydantic_settings import BaseSettings\nclass S(BaseSettings):\n  ";

test.each([
  ["a.ts", "const password = `hidden`;"],
  ["a.ts", 'const jwtSecret = config.secret || "hidden";'],
  ["a.ts", 'app.use(session({ secret: ["hidden", "other"] }));'],
  ["a.ts", 'const mail = { auth: { user: "me", pass: "hidden" } };'],
  ["a.ts", 'app.use(cookieParser("hidden")); jwt.sign(user, "hidden");'],
  ["a.ts", 'const stripe = new Stripe("hidden4eC39HqLyjWDarjtT1zdp7dc");'],
  ["a.ts", 'app.post("/hook/hidden4eC39HqLyjWDarjtT1zdp7dc", h);'],
  ["a.ts", 'const host = process.env.HOST ?? (isLive ? "hidden" : `hidden${n}`);'],
  ["a.ts", 'const user = process.env.DB_USER?.trim() || "hidden";'],
  ["a.ts", 'const user = String(process.env.DB_USER) || "hidden";'],
  ["a.ts", 'const user = process.env.LIVE === "1" ? process.env.DB_USER : "hidden";'],
  ["a.ts", 'process.env.DB_USER = "hidden"; process.env.DB_NAME ||= "hidden";'],
  ["a.ts", 'import { env } from "process"; const { DB_USER = "hidden" } = env;'],
  ["a.ts", 'const env = cleanEnv(process.env, { DB_USER: str({ default: "hidden" }) });'],
  [
    "config.json",
    '{ "user": "hidden", "auth": { "secret": "/hidden" }, "db": { "path": "hidden" }, "list": ["hidden"] }',
  ],
  ["a.py", `${SETTINGS}user: str = Field(default="hidden")\n  name: str = Field("hidden")\n`],
  ["a.py", 'import os\nos.environ["DB_USER"] = "hidden"\n'],
  ["a.py", 'app.config["SECRET_KEY"] = "hidden"\n'],
  ["a.py", 'key = SecretStr("hidden")\n'],
])("%s: %s", async (path, text) => {
  expect(await factsOf(path, text)).not.toContain("hidden");
});

test("names and paths beside them are kept", async () => {
  const facts = await factsOf("a.ts", 'const resetPassword = "reset-password", tokenPath = `/oauth/${v}/issue`;');
  expect(facts).toContain("reset-password");
  expect(facts).toContain("/issue");
});
