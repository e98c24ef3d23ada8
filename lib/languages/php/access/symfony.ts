// Symfony's `access_control` and firewalls: https://symfony.com/doc/current/security/access_control.html
import { isMap, isSeq, LineCounter, parseDocument } from "yaml";
import { anyMatches, matchesPattern } from "../../../analysis/frameworks/guards.ts";
import { stringsIn, tableOf } from "../../../analysis/manifests/data-shapes.ts";
import { memoized } from "../../../base/memoized.ts";
import type { Chain, Codebase, Endpoint, Guard } from "../../../model/access.ts";

const SETTINGS = /(?:^|\/)(?:app\/)?config\/(?:packages\/)?security\.(?:ya?ml|php|xml)$/;
const ANYONE = /^(?:PUBLIC_ACCESS|IS_AUTHENTICATED_ANONYMOUSLY|IS_ANONYMOUS)$/;

type Entry = { fields: Record<string, unknown>; line: number };

function entriesOf(text: string): { firewalls: Entry[]; rules: Entry[]; errorLine: number | undefined } {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, uniqueKeys: false, logLevel: "silent" });
  const under = (key: string): Entry[] => {
    const node = document.getIn(["security", key]);
    const items = isSeq(node) ? node.items : isMap(node) ? node.items.map(({ value }) => value) : [];
    return items.flatMap((each) =>
      isMap(each) ? { fields: tableOf(each.toJSON()), line: lineCounter.linePos(each.range?.[0] ?? 0).line } : [],
    );
  };
  const errorLine = document.errors[0] && lineCounter.linePos(document.errors[0].pos[0]).line;
  return { firewalls: under("firewalls"), rules: under("access_control"), errorLine };
}

/** Whether an entry covers a request; undefined if that depends on more than its path and method. */
function covers({ fields }: Entry, { path, method }: Endpoint): boolean | undefined {
  const methods = stringsIn(fields.methods).flatMap((each) => each.toUpperCase().split(/[, ]+/));
  if (methods.length > 0 && !methods.includes(method === "ALL" ? "GET" : method)) return false;
  const patterns = stringsIn(fields.path ?? fields.pattern ?? "").map((each) => each.replace(/%[\w.]+%/g, "[^/]+"));
  // An example has 1 for each parameter, which a pattern may spell out as a locale.
  const matches = anyMatches(
    patterns,
    (each) => matchesPattern(each, path) || matchesPattern(each, path.replace(/^\/1(?=\/|$)/, "/en")),
  );
  return matches && ["ip", "ips", "host", "port", "route", "request_matcher", "attributes"].some((key) => key in fields)
    ? undefined
    : matches;
}

/** The chain of a route. */
export function symfony(codebase: Codebase): Chain {
  const files = codebase.paths.filter((path) => SETTINGS.test(path)).sort((a, b) => b.length - a.length);
  const read = memoized((file: string) => entriesOf(codebase.read(file)));
  return (endpoint, guards) => {
    const file = files.find((each) => endpoint.file.startsWith(each.replace(SETTINGS, "")));
    if (!file) return guards;
    const name = "access_control";
    if (!/\.ya?ml$/.test(file))
      return [{ name, file, line: 1, verdict: "unknown", reason: "is read only from YAML" }, ...guards];
    const { firewalls, rules, errorLine: line } = read(file);
    if (line) return [{ name, file, line, verdict: "unknown", reason: "is in a file that does not parse" }, ...guards];
    if (firewalls.find((each) => covers(each, endpoint))?.fields.security === false) return guards;
    const reached = rules.slice(0, rules.findIndex((each) => covers(each, endpoint)) + 1 || undefined);
    const candidates = reached.filter((each) => covers(each, endpoint) !== false);
    const guardOf = ({ fields, line }: Entry): Guard => {
      const roles = stringsIn(fields.roles ?? fields.role);
      const isOpen = roles.length === 0 || roles.some((role) => ANYONE.test(role));
      return {
        name,
        arguments: roles,
        file,
        line,
        verdict: "allow_if" in fields ? "unknown" : isOpen ? "public" : "protected",
        reason: "has a rule for this path",
      };
    };
    const found = candidates.map(guardOf);
    const [last, sure] = [found.at(-1), candidates.some((each) => covers(each, endpoint))];
    if (!last) return guards;
    const agree = found.every(({ verdict }) => verdict === (sure ? last.verdict : "public"));
    return [
      agree ? last : { ...last, verdict: "unknown", reason: "has a rule that depends on more than the path" },
      ...guards,
    ];
  };
}
