// Next.js's middleware or proxy file, and the paths that its matcher takes.

import type { Machine } from "../../../../analysis/index.ts";
import { appliedAt, bounded, exportNamed, flatten, is, nameOf, optionOf } from "../../../../analysis/index.ts";
import { childOf } from "../../../../base/files/paths.ts";
import type { CodeRef } from "../../../../model/project-map.ts";
import { exportRef } from "../shared/exported-code.ts";

const MAX_REPEATS = 8;
const REPEATED_PARAMETER = /\/:\w+([*+?])/y;
const PARAMETER = /:\w+/y;

/** A matcher as a regular expression. Outside parentheses it is path-to-regexp's; inside them it is one already. */
function sourceOf(matcher: string): string {
  let source = "";
  for (let at = 0, depth = 0; at < matcher.length; ) {
    const read = (pattern: RegExp): RegExpExecArray | null => {
      pattern.lastIndex = at;
      return depth === 0 ? pattern.exec(matcher) : null;
    };
    const [repeated, plain] = [read(REPEATED_PARAMETER), read(PARAMETER)];
    const text = (repeated ?? plain)?.[0] ?? matcher.slice(at, matcher[at] === "\\" ? at + 2 : at + 1);
    at += text.length;
    if (repeated) source += { "*": "(?:/.*)?", "+": "/.+" }[repeated[1] ?? ""] ?? "(?:/[^/]+)?";
    else if (plain) source += matcher[at] === "(" ? "" : "[^/]+";
    else source += depth === 0 && text === "." ? "\\." : text;
    depth += Number(text === "(") - Number(text === ")");
  }
  return `^${source.replace(/\/$/, "")}/?$`;
}

/** Undefined for a matcher that is not known, is invalid or could take long to run. */
function patternOf(matcher: string | undefined): RegExp | undefined {
  if (matcher === undefined || /\)[*+{]/.test(matcher) || matcher.split(/[*+]/).length > MAX_REPEATS) return undefined;
  try {
    return new RegExp(sourceOf(matcher));
  } catch {
    return undefined;
  }
}

/** Whether a request for a page's path can match. A parameter may be what the matcher has in its place. */
function canMatch(matcher: string, pattern: RegExp, path: string): boolean {
  const wanted = matcher.split("/");
  const filled = path
    .split("/")
    .map((segment, at) => (/^\[.*\]$/.test(segment) ? (/^[\w-]+$/.exec(wanted[at] ?? "")?.[0] ?? "1") : segment));
  return [path, filled.join("/")].some((each) => pattern.test(each.replace(/\[+[^/\]]*\]+/g, "1")));
}

/** Returns the function that gives the middleware for a path. `dir` holds `app` or `pages`, since Next.js looks nowhere else. */
export function middlewareOf(
  machine: Machine,
  dir: string,
  extensions: readonly (string | undefined)[],
): (path: string) => CodeRef[] {
  const file = ["proxy", "middleware"]
    .flatMap((stem) => extensions.map((extension) => childOf(dir, `${stem}.${extension}`)))
    .find((path) => machine.sources.byPath.has(path));
  if (file === undefined) return () => [];
  const [code] = ["proxy", "middleware", "default"].flatMap((name) => exportRef(machine, file, name) ?? []);
  const config =
    machine.exportsOf(file).named("config") && bounded(machine, file, () => exportNamed(machine, file, "config"));
  const matchers = flatten(optionOf(config, "matcher")).map((each) => {
    const matcher = nameOf(is("table", each) ? optionOf(each, "source") : each);
    return { matcher, pattern: patternOf(matcher) };
  });
  const site = { file, line: 1 };
  const guard = code && code.file !== file ? appliedAt(code, site) : (code ?? { name: "middleware", ...site });
  return (path) =>
    matchers.some(({ matcher = "", pattern }) => !pattern || canMatch(matcher, pattern, path)) ? [guard] : [];
}
