// Hides passwords, tokens and keys in text that freshmap shows unasked. It errs towards hiding.
import { isSourceCode } from "./files/secrets.ts";

const MASK = "…";

const SECRET_WORD =
  /(?:secret|passw(?:or)?d|passphrase|credential)s?(?:key)?\d* |(?:token|pwd|apikey|(?:require|store|key)pass)\d* | (?:pass|pw|creds|salt|pepper|dsn|bearer|authorization) | (?:api|access|account|app|auth|client|cookie|crypto|deploy|encryption|hmac|jwt|licen[cs]e|master|private|service|session|shared|signing|subscription|webhook|write) keys? /;
/** A last word that makes the name one of something about a secret: `token_url`, `PASSWORD_MIN_LENGTH`. */
const ABOUT_A_SECRET =
  / (?:ur[il]|path|file|dir|name|ref|id|type|kind|length|size|count|limit|field|label|ttl|expiry|expires|lifetime|timeout|endpoint|error|at|table|form|view|page|route|router|controller|service|provider|policy|enabled|required) $/;
/** Calls and settings that take a secret without naming it. */
const TAKES_A_SECRET = / (?:auth|authenticate|login|connect|connection|sign|hmac|cipheriv|encrypt|decrypt) $/;

/** Secrets that their own form, or the words before them, give away. Group 1 is kept. */
const FORMS = [
  /(:\/\/)(?!git@|\$\{?\w+\}?(?::\$\{?\w+\}?)?@)(?:[^/\s@:"']{0,200}:[^/\s"']{1,200}|[^/\s@"']{1,200})(?=@)/g,
  /(\b\w{1,40}:)[^\s"'@:]{1,200}(?=@(?:tcp|unix)\()/g,
  /(\/hooks\.slack\.com\/\w+\/|\/api\/webhooks\/\d+\/|[?&](?:key|sig|signature)=)[\w%/+-]{8,}/g,
  /(\b(?:Bearer|Basic|Token) )(?=[\w.~+/-]{0,40}(?:\d|[a-z][A-Z]|[A-Z]{2}[a-z]))[\w.~+/=-]{6,}/g,
  /(\s(?:-u|--user)[ =]["']?[\w.@-]{1,80}:)(?![$\d])[^\s"']+/g,
  /(\b(?:mysql\w*|mariadb)\b[^|;&]{0,200}? -p)(?!["']?\$)\S+/g,
  /(\b(?:login|sshpass|mongo\w*)\b[^|;&]{0,200}? -p +|\bredis-cli\b[^|;&]{0,200}? -a +)(?!["']?\$)\S+/g,
  // Most programs mean a tag, a target or a terminal by `-t`. These mean a token.
  /(\b(?:codecov\w*|codacy[\w-]*|coveralls|chromatic|vercel|doctl|fly(?:ctl)?|influx|ghr|conventional-github-releaser|github_changelog_generator)\b[^|;&]{0,200}? -t[ =]+)(?!["']?\$|-)\S+/g,
  /(\s--key[ =])(?![$-])[^\s./]+(?!\S)/g,
  /(\b(?:IDENTIFIED BY|PASSWORD) +')[^']+/gi,
  /(\bjdbc:oracle:\w+:\w+\/)[^\s@]{1,200}(?=@)/g,
  /((?:비밀번호|패스워드|암호|비밀 ?키|토큰)["']?\s*[:=]\s*["'`]?)[!#-&(-_a-~]{4,}/g,
  /(\b(?:password|passphrase|token|api key)(?: is)? +`)(?=[^`\s]{0,200}\d)[^`\s]+/gi,
  /((["'])(?:root|admin|postgres|sa)\2\s*,\s*\2)[^"']+/g,
  /()\b(?:A[KS]IA[A-Z\d]{16}|(?:gh[opsur]|github_pat|[sr]k_(?:live|test)|whsec|npm|hf)_\w{16,}|(?:sk|glpat|xox[a-z])-(?=[\w-]{0,60}\d)[\w-]{16,}|AIza[\w-]{30,}|eyJ[\w-]{8,400}\.[\w.-]{8,})/g,
];

const NAME = /[A-Za-z_][\w-]*(?:\.[\w-]+)*/g;
const STRING = /(["'`])((?:\\.|(?!\1)[^\\])*)(\1|$)/;
const CODE_TOKEN = new RegExp(`${STRING.source}|(?:^|\\s)(?:#|//|/?\\*)\\s.*|[\\w$]+|\\S`, "g");
const SEPARATOR = /(?:\\?["'])?\]?\s*(?:=>|[:?]=|[:=]|>(?=[^<]{1,500}<\/)|(?<=["'])\s+value=)\s*/y;
const VALUE = /(\\?["'])(?:\\.|.)*?(?:\1|$)|\[[^\]]*\]|\$\{\{.*?\}\}|(?:[^\s"'<;&]|[;&](?![\s&]|[\w ]{1,30}=))+/y;
/** A value that says where the secret is, or that there is none. */
const NO_SECRET =
  /^(?:\$\{\{.*\}\}|\{\{.*\}\}|\$\{[\w.]+\}|\$\(.*|\$[A-Z_][A-Z\d_]*|%\w+%|<%.*|true|false|null|none|…|)$/i;
/** The end of a line whose value is on the lines below. */
const OPENS_BLOCK = /^(?:[|>][+-]?|[[{(]|\\)?\s*$/;

function wordsOf(name: string): string {
  const words = name.replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z])/g, "$1$3 $2$4").replace(/[^A-Za-z\d]+/g, " ");
  return ` ${words.trim().toLowerCase()} `;
}

/** Whether a name says that its value is a secret. */
export function namesSecret(name: string): boolean {
  const words = wordsOf(name);
  return (SECRET_WORD.test(words) && !ABOUT_A_SECRET.test(words)) || /^[A-Z\d_]+_KEY$/.test(name);
}

/** Whether a run of characters is mixed as no word, path or hexadecimal digest is. */
function looksRandom(run: string): boolean {
  const times = (pattern: RegExp): number => run.match(pattern)?.length ?? 0;
  return times(/\d[A-Za-z]/g) >= 2 && times(/[a-z][A-Z]/g) >= 2 && times(/[a-z]{5}/g) * 12 < run.length;
}

function maskValue(value: string): string {
  const [, open = "", inner = "", close = ""] = /^(\\?["'`])?(.*?)(\\?["'`])?$/s.exec(value) ?? [];
  if (NO_SECRET.test(inner) && !/^\$[a-z]/.test(inner)) return value;
  return open + (/^\$\{[\w.]+:-?/.exec(inner)?.[0].concat(MASK, "}") ?? MASK) + close;
}

/** A line with its secrets hidden, and whether the value of one goes on below. */
type Masked = [line: string, continues: boolean];

/** In settings, commands and prose, a value needs no quotes. With `wholeLine`, that of a line's first name may hold spaces. */
function maskSettings(line: string, wholeLine: boolean): Masked {
  let [masked, done] = ["", 0];
  const start = /^[\s#-]*/.exec(line)?.[0].length;
  for (const { 0: name, index } of line.matchAll(NAME)) {
    const isNamed = index >= done && namesSecret(name);
    if (!isNamed && (index < done || !/(?:^|[_.-])auth$/i.test(name))) continue;
    const end = index + name.length;
    const before = line.slice(Math.max(0, index - 12), index);
    const takesWord =
      /(?:^|[ -])-$|^(?:ENV|ARG) +$/.test(before) ||
      /^auth-?token$/i.test(name) ||
      (name.includes("_") && /\bset \S*$/.test(line.slice(Math.max(0, index - 80), index))) ||
      (index === start && /^ +\S+\s*$/.test(line.slice(end)));
    SEPARATOR.lastIndex = end;
    const gap =
      SEPARATOR.exec(line)?.[0] ?? (takesWord && isNamed ? /^ +(?![-&|>])/.exec(line.slice(end))?.[0] : undefined);
    if (gap === undefined) continue;
    const at = end + gap.length;
    if (OPENS_BLOCK.test(line.slice(at))) return [masked + line.slice(done), isNamed];
    VALUE.lastIndex = at;
    const isRest = wholeLine && index === start && !/^["']/.test(line.slice(at));
    const value = isRest ? line.slice(at).trimEnd() : (VALUE.exec(line)?.[0] ?? "");
    masked += line.slice(done, at) + maskValue(value);
    done = at + value.length;
  }
  return [masked + line.slice(done), false];
}

/** In source code only literals are hidden: those of the expression that follows a secret's name. */
function maskCode(line: string, isInSecret: boolean): Masked {
  let depth = 0;
  /** The depth of brackets at which the name stood. */
  let named = isInSecret ? Number.NEGATIVE_INFINITY : undefined;
  let [previous, isKey] = ["", false];
  const masked = line.replace(CODE_TOKEN, (token, quote?: string, text = "", _close = "", at = 0) => {
    const [before, followsKey] = [previous, isKey];
    [previous, isKey] = [token, false];
    if (quote === undefined && !/^[\w$]/.test(token)) {
      if (token.length > 1) return maskSettings(token, false)[0];
      if ("([{".includes(token)) depth++;
      else if (")]}".includes(token)) depth--;
      if (named === undefined) return token;
      // In `env["TOKEN"] = "…"` and `set("token", "…")`, the value comes after the name's own bracket or comma.
      if (followsKey) named = Math.min(named, depth);
      else if (depth < named || (depth === named && ",;".includes(token))) named = undefined;
      return token;
    }
    if (quote === undefined) {
      if (named !== undefined) return /^\d{4,}$/.test(token) ? MASK : token;
      if (namesSecret(token) || TAKES_A_SECRET.test(wordsOf(token))) named = depth;
      return token;
    }
    const isName = /^[\w.:-]+$/.test(text);
    if (named === undefined) {
      isKey = isName && namesSecret(text);
      if (isKey) named = depth;
      return isName ? token : maskSettings(token, false)[0];
    }
    const isLookUp =
      "([".includes(before) &&
      (/^[A-Z]+(?:_[A-Z\d]+)+$/.test(text) ||
        (isName && /(?:\w\[|\.(?:get|fetch)\()$/.test(line.slice(Math.max(0, at - 8), at))));
    const isLabel = before !== "?" && /^\s*(?::|=>)/.test(line.slice(at + token.length, at + token.length + 8));
    // As in `Bearer ${token}`.
    const isComputed = /^(?:Bearer |Basic |Token )?(?:[$#]\{[\w.]+\}[:./ -]?)*$/.test(text);
    return isComputed || isLookUp || isLabel || /^\.{0,2}\/[a-z\d/:{}_.-]*$/.test(text) ? token : maskValue(token);
  });
  const opens = /(?:=|[=:>]\s*[[{(]|\w\(|"""|''')\s*$/.test(line.slice(-40)) && !/=>\s*\{\s*$/.test(line.slice(-40));
  return [masked, named !== undefined && opens];
}

/** A line of a secret's value: all but its indentation and its key. */
function maskBelow(line: string): string {
  const [, key = "", value = ""] = /^([\s-]*(?:["']?[\w.-]+["']?:(?:\s+|$))?)(.*)/.exec(line) ?? [];
  return /^[\]})]/.test(value) ? line : key + maskValue(value) + line.slice(key.length + value.length);
}

/** Masks the rows of a table, in Markdown or CSV: cells under a secret's name, or beside one that starts the row. */
function tableMasker(path: string): (line: string) => string {
  const separator = /\.csv$/i.test(path) ? "," : /\.tsv$/i.test(path) ? "\t" : "|";
  let secretColumns: boolean[] | undefined;
  return (line) => {
    if (separator === "|" && !line.trimStart().startsWith("|")) {
      secretColumns = undefined;
      return line;
    }
    const cells = line.split(separator);
    const names = cells.map((cell) => cell.length < 40 && namesSecret(cell.trim()));
    const isHeader = secretColumns === undefined;
    secretColumns ??= names;
    const key = separator === "|" ? 1 : 0;
    const isHidden = (cell: string, at: number): boolean =>
      ((!isHeader && secretColumns?.[at]) || (names[key] && at === key + 1 && /\d/.test(cell))) === true;
    return cells.map((cell, at) => (isHidden(cell, at) ? cell.replace(/[^\s:-].*\S|\w/, MASK) : cell)).join(separator);
  };
}

/**
 * The text with `…` in place of each secret, and with the same lines. `path` is the file that it comes from; without
 * one it is taken for a command or a sentence. Give whole files where possible: a line's meaning may be on an earlier one.
 */
export function maskSecrets(text: string, path = ""): string {
  const isCode = isSourceCode(path);
  const holdsSecrets = /^kind: *Secret\b/m.test(text);
  /** Lines indented further than this belong to a secret. */
  let blockIndent = Number.POSITIVE_INFINITY;
  let [isInKey, isLabelled] = [false, false];
  const maskLine = (written: string): string => {
    const indent = written.search(/\S/);
    if (indent < 0) return written;
    if (written.includes("PRIVATE KEY-----")) isInKey = !written.includes("-----END");
    else if (isInKey && /^\W*[\w+/=]+(?:\\n)?\W*$/.test(written)) return written.slice(0, indent) + MASK;
    const line = FORMS.reduce((each, form) => each.replace(form, `$1${MASK}`), written).replace(
      /[A-Za-z\d+/]{24,}={0,2}/g,
      (run) => (looksRandom(run) ? MASK : run),
    );
    // In `name: API_TOKEN` and then `value: …`, one field names another.
    const label = /\b(?:name|key)["']?\s*[:=]\s*["']?([\w.:-]+)/.exec(line)?.[1];
    const isValue = isLabelled || namesSecret(label ?? "");
    isLabelled = label !== undefined && namesSecret(label);
    const valued = isValue
      ? line.replace(/(\bvalue["']?\s*[:=]\s*|<value>)("[^"]*"|'[^']*'|[^<]*)/, (_, key, it) => key + maskValue(it))
      : line;
    // A function that is passed along is code, and no part of the value.
    if (isCode && /=>\s*\{\s*$|\bfunction\b/.test(line.slice(-200))) blockIndent = Number.POSITIVE_INFINITY;
    if (indent > blockIndent) return isCode ? maskCode(valued, true)[0] : maskBelow(valued);
    const [masked, continues] = isCode ? maskCode(valued, false) : maskSettings(valued, path !== "");
    const opens = continues || (holdsSecrets && /^(?:data|stringData):/.test(line));
    blockIndent = opens ? indent : Number.POSITIVE_INFINITY;
    return masked;
  };
  const maskRow = isCode ? undefined : tableMasker(path);
  return text.replace(/[^\r\n]+/g, (line) => maskLine(maskRow?.(line) ?? line));
}

/** A unified diff of the file at `path`, masked. */
export function maskDiff(diff: string, path: string): string {
  const lines = diff.split("\n");
  const masked = maskSecrets(lines.map((line) => line.slice(1)).join("\n"), path).split("\n");
  const body = lines.findIndex((line) => line.startsWith("@@"));
  return lines.map((line, at) => (at <= body || line.startsWith("@@") ? line : line.charAt(0) + masked[at])).join("\n");
}

/** A heading, a description or a message, masked. "Reset password: the steps" is a phrase, and stays. */
export function maskPhrase(text: string): string {
  return /=|:\/\/|[\w-]{16}|: \S*\d/.test(text) ? maskSecrets(text) : text;
}
