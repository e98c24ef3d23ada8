import { expect, test } from "bun:test";
import fc from "fast-check";
import { maskDiff, maskSecrets } from "../../lib/base/mask.ts";
import { mapOf } from "../support/link.ts";

const HIDDEN = {
  "": [
    "deploy --auth-token HUSH --verbose",
    "deploy --password='HUSH and HUSH' && echo",
    "NPM_TOKEN=HUSH PGPASSWORD=HUSH npm publish",
    "curl -u me:HUSH -H 'Authorization: Bearer HUSH1x' -H \"X-Api-Key: HUSH\" 'https://x.test/?token=HUSH'",
    "mysql -u root -pHUSH shop",
    "docker login -u me -p HUSH",
    "git+https://HUSH@x.test/a.git",
    "psql postgres://me:HU@SH@db/shop",
    "npm config set //x.test/:_authToken HUSH",
    "jarsigner -storepass HUSH a.jar",
    "publish --key HUSH",
    "mvn -Ddb.password=HUSH test",
  ],
  "a.md": [
    "Log in with password `HUSH1`.",
    "| User | Password |\n|---|---|\n| bob | HUSH |",
    "| API key | HUSH1 |",
    "관리자 비밀번호: HUSH",
  ],
  "a.csv": ["user,password\nbob,HUSH"],
  "a.yml": [
    "url: jdbc:oracle:thin:scott/HUSH@db:1521",
    "  POSTGRES_PASSWORD: HUSH HUSH",
    "  - MYSQL_ROOT_PASSWORD=HUSH",
    "  # secret_key_base: HUSH",
    "password: ${DB_PASSWORD:-HUSH}",
    "- name: API_TOKEN\n  value: HUSH",
    "private_key: |\n  HUSH\n  HUSH\nport: 1",
    "passwords:\n  admin: HUSH",
    "kind: Secret\ndata:\n  url: HUSH",
    "db: { user: a, pass: HUSH }",
  ],
  "a.properties": ["spring.datasource.password = HUSH\r\nmail.smtp.pass=HUSH\r\n"],
  "a.json": ['{"WebhookSecret": "HUSH", "Db": "Server=x;Password=HUSH;Port=1", "apiKeys": ["HUSH", "HUSH"]}'],
  "a.xml": ["<password>HUSH</password>", '<add key="SmtpPassword" value="HUSH" />', '<db password="HUSH"/>'],
  "a.conf": ["requirepass HUSH"],
  Dockerfile: ["ENV DB_PASSWORD HUSH", "ARG STRIPE_KEY=HUSH"],
  "a.sql": ["CREATE USER a WITH PASSWORD 'HUSH';"],
  "a.txt": ["-----BEGIN RSA PRIVATE KEY-----\nHUSH\n-----END RSA PRIVATE KEY-----"],
  "a.py": [
    'EMAIL_HOST_PASSWORD = "HUSH"',
    'SECRET_KEY = os.environ.get("SECRET_KEY", "HUSH")',
    'x = os.getenv("DB_PASSWORD", "HUSH")',
    'SECRET_KEY = (\n    "HUSH"\n)',
    "'PASSWORD': 'HUSH',",
    'db.connect("db", "shop", "HUSH")',
    'auth = ("me", "HUSH")',
    "x = 1  # password: HUSH",
    'os.environ["API_TOKEN"] = "HUSH"',
  ],
  "a.ts": [
    'const token: string = process.env.TOKEN ?? "HUSH";',
    'if (password === "HUSH") go();',
    'new Db("shop", "root", "HUSH");',
    "const secrets = {\n  stripe: `HUSH`,\n};",
    'open("Server=x;Password=HUSH")',
  ],
  "a.php": ["define('DB_PASSWORD', 'HUSH');", "'secret' => env('APP_SECRET', 'HUSH'),"],
  "a.go": ['apiKey := "HUSH"', 'sql.Open("mysql", "me:HUSH@tcp(db)/shop")'],
  "a.java": ['source.setPassword("HUSH");', '@Value("${jwt.secret:HUSH}")'],
};

const KEPT = {
  "": [
    "next dev -p 3000",
    "serve --key tls.pem",
    "Keeps your password safe.",
    "deploy --token $TOKEN --token-file a.txt",
    "git+ssh://git@x.test/a.git#0123456789abcdef0123456789abcdef01234567",
  ],
  "a.yml": ["password: ${{ secrets.DB }}", "token_url: /oauth/token", "max_tokens: 100", "url: http://db:5432/a@b"],
  "a.md": ["Reset your password by mail.", "See src/components/Oauth2ClientV2Settings/Index."],
  "a.ts": [
    'app.post("/reset-password", handler("reset"));',
    'function check(password: string, mode = "fast") {\n  log("checked");\n}',
    'const token = await getToken(user); log("done");',
    'throw new Error("Invalid token");',
    'const token = params.get("token");',
    'withAuth(\n  async () => {\n    log("in");\n  },\n);',
    "// The api_key is checked here.",
  ],
  "a.py": ['login(password=password)\nif token:\n    print("yes")', 'PASSWORD = os.environ["DB_PASSWORD"]'],
};

const casesOf = (table) => Object.entries(table).flatMap(([path, texts]) => texts.map((text) => [text, path]));

test("secrets are hidden in commands, settings and code", () => {
  const masked = casesOf(HIDDEN).map(([text, path]) => maskSecrets(text, path));
  expect(masked.filter((text) => /HUSH|SH@/.test(text) || !text.includes("…"))).toEqual([]);
});

test("what stands around a secret stays", () => {
  expect(maskSecrets("deploy --auth-token abc --verbose")).toBe("deploy --auth-token … --verbose");
  expect(maskSecrets("key: |\n  a\ntoken: |\n  b\nport: 1", "a.yml")).toBe("key: |\n  a\ntoken: |\n  …\nport: 1");
  expect(maskSecrets('f({ user: "a", password: "b", host: "c" })', "a.js")).toBe(
    'f({ user: "a", password: "…", host: "c" })',
  );
});

test("a token is known by its form, under any name", () => {
  for (const token of [`AKIA${"Q".repeat(16)}`, `ghp_${"a".repeat(36)}`, "x7Kq2mZp9RtB4nVc8LwY3hJd"])
    expect(maskSecrets(`const a = "${token}";`, "a.js")).toBe('const a = "…";');
});

test("references, names and ordinary code stay as they are", () => {
  expect(casesOf(KEPT).map(([text, path]) => maskSecrets(text, path))).toEqual(casesOf(KEPT).map(([text]) => text));
});

test("a diff keeps its marks and its head", () => {
  const diff = (from, to) => `--- a/x\n+++ b/x\n@@ -1,2 +1,2 @@\n db:\n-  password: ${from}\n+  password: ${to}\n`;
  expect(maskDiff(diff("old", "new"), "x.yml")).toBe(diff("…", "…"));
});

test("any text keeps its lines", () => {
  const piece = fc.constantFrom(
    "token",
    "--password",
    "=",
    ": ",
    '"',
    "'",
    "\\",
    "\n",
    "\r\n",
    "\u2028",
    " ",
    "(",
    "|",
    "a",
  );
  const breaks = (text) => text.match(/\r?\n/g);
  const property = fc.property(
    fc.array(piece, { size: "medium" }),
    fc.constantFrom("", "a.yml", "a.py"),
    (pieces, path) => {
      expect(breaks(maskSecrets(pieces.join(""), path))).toEqual(breaks(pieces.join("")));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("the map holds no secret of a manifest, a heading or an import", async () => {
  const map = await mapOf({
    "package.json": JSON.stringify({ description: "Try token=HUSH", scripts: { deploy: "up --auth-token HUSH" } }),
    "tsconfig.json": '{"compilerOptions": {"plugins": [{"name": "x", "apiKey": "HUSH"}]}}',
    "README.md": "# Log in with password=HUSH\n## Reset password: the steps\n",
    "a.js": 'import "./gone?token=HUSH";',
  });
  expect(JSON.stringify(map)).not.toContain("HUSH");
  expect([map.gaps.length, map.documents[0].headings[1].name]).toEqual([1, "Reset password: the steps"]);
});

test("-t is followed by a secret only where the program takes a token there", () => {
  expect(maskSecrets("npx codecov -t 0a1b-glaze -f out.xml")).toBe("npx codecov -t … -f out.xml");
  expect(maskSecrets("vercel deploy -t=glaze && docker build -t kiln .")).toBe(
    "vercel deploy -t=… && docker build -t kiln .",
  );
  for (const command of ["jest -t fires", "chromatic -t $CHROMATIC", "ssh -t kiln"])
    expect(maskSecrets(command)).toBe(command);
});
