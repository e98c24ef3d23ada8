import { expect, test } from "bun:test";
import { isSecret } from "../../lib/base/files/secrets.ts";

test("files of keys, tokens and passwords are secret, in any folder and any case", () => {
  const names = `.env .env.local .env.production.local .ENV prod.env .env-old .envrc .npmrc .netrc .git-credentials
    .dev.vars tls.pem tls.PEM tls.key tls.key.bak store.p12 app.jks id_rsa id_ed25519_work .ssh/config .aws/config
    credentials credentials.json gcp-credentials.json secrets.yaml secrets/db.txt service-account.json
    client_secret_1.json terraform.tfstate prod.tfvars secrets/.env.example.pem`.split(/\s+/);
  expect([...names, ...names.map((name) => `apps/web/${name}`)].filter((path) => !isSecret(path))).toEqual([]);
});

test("samples, public keys, source code and manifests are not", () => {
  const paths = `.env.example .env.local.sample example.env id_rsa.pub env.ts src/environment.ts keyboard.tsx
    app/api/credentials/route.ts lib/secrets.py credentials.tsx packages/secrets/package.json
    packages/credentials/tsconfig.json services/user.json`.split(/\s+/);
  expect(paths.filter(isSecret)).toEqual([]);
});
