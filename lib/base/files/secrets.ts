// Which files are secret. The rule is fixed: no flag, setting or ignore rule changes it.

const ENV_FILE = /(?:^|\/)\.env(?:[._-][^/]*)?$|\.env$|(?:^|\/)\.env\/[^/]*$/i;
const ENV_SAMPLE = /\.(?:example|sample|template|dist)$|(?:^|[/.])(?:example|sample|template)\.env$/i;
const KEY_FILE = /\.(?:pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|tfstate|tfvars)(?:\.(?:bak|backup|old|orig)|~)?$/i;
const SSH_KEY = /(?:^|\/)id_(?:rsa|dsa|ecdsa|ed25519)(?![^/]*\.pub$)[^/]*$/i;
const TOKEN_FILE = /(?:^|\/)\.(?:envrc|npmrc|netrc|pypirc|pgpass|htpasswd|git-credentials|dev\.vars(?:\.[^/]*)?)$/i;
const KEY_FOLDER = /(?:^|\/)\.(?:ssh|aws|gnupg)\//i;
const BY_NAME = [
  /(?:^|\/)\.?(?:credentials|secrets)(?:[./]|$)/i,
  /(?:credentials?|service[-_]?account|client_secret)[^/]*\.(?:json|ya?ml|toml|ini|csv|txt|xml)$/i,
];
const SOURCE_CODE = /\.(?:[cm]?[jt]sx?|vue|svelte|astro|pyi?|prisma|go|rs|rb|java|kt|cs|php|swift|c|h|cpp|s?css|mdx)$/i;
const MANIFEST = /(?:^|\/)(?:package\.json|[tj]sconfig\.json|pyproject\.toml)$/;

// A fast pre-check: nearly every path fails it, and skips the patterns above.
const SUSPECT = /(?:^|\/)(?:\.|id_)|\.(?:env|p[ef18p]|k[ed]|jks|tf)|credential|secret|service/i;

/** Whether a project path names a file of keys, tokens or passwords. Source code such as `credentials/route.ts` is not. */
export function isSecret(path: string): boolean {
  if (!SUSPECT.test(path)) return false;
  if (KEY_FILE.test(path) || TOKEN_FILE.test(path) || KEY_FOLDER.test(path)) return true;
  if (ENV_SAMPLE.test(path)) return false;
  if (ENV_FILE.test(path)) return true;
  if (SOURCE_CODE.test(path) || MANIFEST.test(path)) return false;
  return SSH_KEY.test(path) || BY_NAME.some((pattern) => pattern.test(path));
}
