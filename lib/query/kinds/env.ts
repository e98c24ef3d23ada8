// `query env`: every read of a variable, or of all. A suggestion is the first read of a variable with a similar name.
import { count } from "../../base/text.ts";
import type { Site } from "../../model/project-map.ts";
import { defineKind, matchLines } from "../kind.ts";
import { byName } from "../near.ts";

const readLine = ({ name, has_default, file, line }: Site & { name: string; has_default: boolean }): string =>
  `${name}  ${file}:${line}${has_default ? "  (has a default)" : ""}`;

/** The descriptor. */
export const env = defineKind({
  name: "env",
  usage: "[NAME]",
  help: "where an environment variable is read, or every variable",
  unseen: "Variables that only a package, a shell script or a template reads are not listed.",
  topics: ["env"],
  textIsOptional: true,
  async answer(context, { text }) {
    // It may be copied from code: `process.env.PORT`, `os.getenv("PORT")` or `${PORT}`.
    const asked = /[[(]\s*(["'`])(.+?)\1/.exec(text)?.[2] ?? text.replace(/^(?:[\w.]+\.)?env\.|^\$\{?|\}$/g, "");
    const all = (await context.map()).env;
    const { matches, near } = text === "" ? { matches: all, near: [] } : byName(all, asked, ({ name }) => [name]);
    return {
      matches: matches.flatMap(({ name, reads }) => reads.map((read) => ({ name, ...read }))),
      near: near.flatMap(({ name, reads }) => reads.slice(0, 1).map((read) => ({ name, ...read }))),
    };
  },
  lines(found) {
    if (found.text !== "") return matchLines(found, readLine, "No code reads");
    const rows = [...Map.groupBy(found.matches, ({ name }) => name).values()].flatMap(([first, ...others]) => {
      const has_default = [first, ...others].some((read) => read?.has_default);
      const more = others.length > 0 ? `  and ${count(others.length, "other read")}` : "";
      return first ? readLine({ ...first, has_default }) + more : [];
    });
    const left = found.total - found.matches.length;
    return found.total > 0
      ? [...rows, ...(left > 0 ? [`… and ${count(left, "more read")}`] : [])]
      : ["No variable was found."];
  },
});
