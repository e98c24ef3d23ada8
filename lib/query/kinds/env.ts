// `query env`: every read of a variable. A suggestion is the first read of a variable with a similar name.
import type { Site } from "../../model/project-map.ts";
import { defineKind, matchLines } from "../kind.ts";
import { byName } from "../near.ts";

const readLine = ({ name, has_default, file, line }: Site & { name: string; has_default: boolean }): string =>
  `${name}  ${file}:${line}${has_default ? "  (has a default)" : ""}`;

/** The descriptor. */
export const env = defineKind({
  name: "env",
  usage: "NAME",
  help: "where an environment variable is read",
  unseen: "Variables that only a package, a shell script or a template reads are not listed.",
  topics: ["env"],
  async answer(context, { text }) {
    // It may be copied from code: `process.env.PORT`, `os.getenv("PORT")` or `${PORT}`.
    const asked = /[[(]\s*(["'`])(.+?)\1/.exec(text)?.[2] ?? text.replace(/^(?:[\w.]+\.)?env\.|^\$\{?|\}$/g, "");
    const { matches, near } = byName((await context.map()).env, asked, ({ name }) => [name]);
    return {
      matches: matches.flatMap(({ name, reads }) => reads.map((read) => ({ name, ...read }))),
      near: near.flatMap(({ name, reads }) => reads.slice(0, 1).map((read) => ({ name, ...read }))),
    };
  },
  lines: (found) => matchLines(found, readLine, "No code reads"),
});
