// Parses a git configuration file.

/** A setting, as `git config --list` names it: `core.excludesfile`, or `includeif.gitdir:~/work/.path`. */
export type ConfigEntry = [key: string, value: string];

const SECTION = /\[\s*(?<section>[\w.-]+)\s*(?:"(?<subsection>(?:\\.|[^"\\\n])*)")?\s*\]/;
const VARIABLE = /(?<name>[a-z][\w-]*)[ \t]*(?:=(?<value>(?:\\[\s\S]|"(?:\\[\s\S]|[^"\\\n])*"|[^"\\#;\n])*))?/;
const TOKEN = new RegExp(`[#;].*|${SECTION.source}|${VARIABLE.source}`, "gi");
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", t: "\t", b: "\b", "\n": "" };

function unquote(value: string): string {
  return value.trim().replace(/\\([\s\S])|"/g, (_, escaped = "") => ESCAPES[escaped] ?? escaped);
}

/** The settings in a file, in order. A name with no value is `true`. */
export function parseGitConfig(text: string): ConfigEntry[] {
  const entries: ConfigEntry[] = [];
  let prefix = "";
  for (const { groups = {} } of text.replaceAll("\r\n", "\n").matchAll(TOKEN)) {
    const { section, subsection, name, value } = groups;
    if (section) prefix = section.toLowerCase() + (subsection === undefined ? "" : `.${unquote(subsection)}`);
    else if (name) entries.push([`${prefix}.${name.toLowerCase()}`, value === undefined ? "true" : unquote(value)]);
  }
  return entries;
}

/** Whether git takes a value for true. */
export function isTrue(value: string | undefined): boolean {
  return /^(?:true|yes|on|[1-9]\d*)$/i.test(value ?? "");
}

/** Whether a remote's URL matches a glob, in which only a `**` between slashes crosses one. */
export function matchesUrl(glob: string, url: string): boolean {
  const source = glob.replace(/(?<=^|\/)\*\*(?:\/|$)|\*+|\[!?([\w-]+)\]|\W/g, (part, range?: string) => {
    if (range !== undefined) return part.replace("!", "^");
    if (part === "**/") return "(?:.*/)?";
    if (part === "**" && glob.endsWith("/**")) return ".*";
    return part.startsWith("*") ? "[^/]*" : part === "?" ? "[^/]" : `\\${part}`;
  });
  try {
    return new RegExp(`^${source}$`).test(url);
  } catch {
    return false;
  }
}
