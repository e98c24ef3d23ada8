// Which files are secret. The rule is fixed: no flag, setting or ignore rule changes it.

/** What editors and people add to the name of a copy. */
const COPY = /(?:[._-](?:bak|backup|old|orig|save|copy|tmp|sw[op]|\d+)|~| copy(?: \d+)?)+$/i;
const ENV_FILE =
  /(?:^|\/)\.(?:flask)?env(?:[._-][^/]*)?$|\.env(?:\.(?:local|dev\w*|prod\w*|stag\w*|test))?$|(?:^|\/)env\.(?:local|dev(?:elopment)?|prod(?:uction)?|staging)$|(?:^|\/)\.envs?\/(?:\.\w+\/)?[^/]*$/i;
const SAMPLE = /\.(?:example|sample|template|dist)$|(?:^|[/.])(?:example|sample|template)\.env$/i;
const KEY_FILE =
  /\.(?:pem|key|p8|p12|pkcs12|pfx|ppk|jks|keystore|keytab|kdbx|ovpn|kubeconfig|publishsettings|tfstate|tfvars(?:\.json)?)$/i;
const SSH_KEY = /(?:^|\/)(?:id_(?:rsa|dsa|ecdsa|ed25519)(?![^/]*\.pub$)[^/]*|ssh_host_\w+_key)$/i;
const TOKEN_FILE =
  /(?:^|\/)(?:\.(?:envrc(?:\.\w+)?|npmrc|netrc|pypirc|pgpass|htpasswd|git-credentials|dev\.vars(?:\.[^/]*)?|my(?:login)?\.cnf|s3cfg|boto|dockercfg|terraformrc|sentryclirc|databrickscfg|vault[-_](?:token|pass\w*)(?:\.txt)?|\w+_history|docker\/config\.json|m2\/settings(?:-security)?\.xml|composer\/auth\.json|bundle\/config|azure\/(?:accessTokens|msal_token_cache)\.json|config\/(?:hub|gh\/hosts\.yml))|(?:passwords?|cookies)\.txt|_netrc|htpasswd|pgpass\.conf|rclone\.conf|kubeconfig(?:\.ya?ml)?|local\.settings\.json|key(?:store)?\.properties)$|^(?:auth|token)\.json$/i;
const KEY_FOLDER = /(?:^|\/)\.(?:ssh|aws|oci|gnupg|kube|config\/gcloud)\//i;
const BY_NAME = [
  /(?:^|\/)\.?(?:credentials|secrets)(?:[./]|$)/i,
  /(?:credentials?|service[-_]?account|client_secret|adminsdk)[^/]*\.(?:json|ya?ml|toml|ini|csv|txt|xml)$/i,
  /(?:^|[/._-])secrets?(?:\.\w+)?\.(?:json|ya?ml|toml|ini|conf|cfg|properties|txt|xml)$/i,
];
const SOURCE_CODE = /\.(?:[cm]?[jt]sx?|vue|svelte|astro|pyi?|prisma|go|rs|rb|java|kt|cs|php|swift|c|h|cpp|s?css|mdx)$/i;
/** What a package needs in order to be built or to show its pages, in a folder of any name. */
const PROJECT_FILE =
  /(?:^|\/)(?:(?:package|composer|deno|[tj]sconfig[\w.-]*)\.jsonc?|(?:pyproject|Cargo)\.toml|go\.(?:mod|work)|pom\.xml|setup\.cfg|requirements[\w-]*\.txt|Gemfile|Rakefile|Makefile|Dockerfile|README\.md)$|\.(?:csproj|slnx?|props|gemspec|gradle|kts|rake|erb|haml|slim|jbuilder|twig|cshtml|razor|html)$/;

// A fast pre-check: nearly every path fails it, and skips the patterns above.
const SUSPECT =
  /(?:^|\/)(?:\.|id_|ssh_|env\.)|\.(?:env|p[ef18puk]|k[edu]|jks|tf|ovpn|conf|prop)|credential|secret|service|adminsdk|netrc|passw|cookies\.txt|kubeconfig|(?:settings|auth|token)\.json/i;

/** Whether a file holds a program, by its extension. */
export function isSourceCode(path: string): boolean {
  return SOURCE_CODE.test(path);
}

/** Whether a project path names a file of keys, tokens or passwords. Source code such as `credentials/route.ts` is not. */
export function isSecret(given: string): boolean {
  if (!SUSPECT.test(given)) return false;
  const path = given.replace(COPY, "");
  if (KEY_FILE.test(path) || TOKEN_FILE.test(path) || KEY_FOLDER.test(given)) return true;
  if (SAMPLE.test(path)) return false;
  if (ENV_FILE.test(path)) return true;
  if (SOURCE_CODE.test(given) || PROJECT_FILE.test(given)) return false;
  return SSH_KEY.test(path) || BY_NAME.some((pattern) => pattern.test(path));
}
