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
    packages/credentials/tsconfig.json services/user.json locales/en/auth.json env.d.ts`.split(/\s+/);
  expect(paths.filter(isSecret)).toEqual([]);
});

test("so are the usual files of tools, and the copies that editors and people leave", () => {
  const paths = `terraform.tfvars.json prod.auto.tfvars.json prod.env.bak prod.env~ .flaskenv .kube/config kubeconfig
    .docker/config.json .my.cnf .s3cfg .npmrc.bak k8s/secret.yaml k8s/db-secret.yml app.secrets.json .vault_pass
    terraform.tfstate.1712.backup .envs/.production/.django local.settings.json .bash_history
    env.prod.bak .config/gh/hosts.yml .azure/accessTokens.json auth.json .bundle/config a.pkcs12 passwords.txt`.split(
    /\s+/,
  );
  expect(paths.filter((path) => !isSecret(path))).toEqual([]);
});

test("a package's build files and templates are no secret in a folder of any name", () => {
  const names = "go.mod Cargo.toml pom.xml build.gradle.kts Api.csproj composer.json Gemfile index.html.erb".split(" ");
  expect(names.flatMap((name) => [`libs/secrets/${name}`, `Credentials.Api/${name}`]).filter(isSecret)).toEqual([]);
});
