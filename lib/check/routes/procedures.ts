// The calls of a remote procedure that is gone. A client spells its dotted name: `api.post.byId.useQuery()`.
import { isTestCode } from "../../languages/list.ts";
import type { EntryPoint } from "../../model/project-map.ts";
import { without } from "../../render/compare.ts";
import type { Comparison, Version } from "../comparison.ts";
import type { Problem } from "../finding.ts";
import { routeChanges } from "./changes.ts";

const OPERATION = String.raw`(?:use\w+|query\w*|mutat\w+|infiniteQuery\w+|subscri\w+|(?:pre)?fetch\w*|invalidate|[gs]etData)\(`;

/** The places that still call a procedure which a change has removed or renamed. */
export function lostProcedures(comparison: Comparison): Problem[] {
  const { before, after } = comparison;
  if (before.links.programs === after.links.programs) return [];
  const proceduresOf = ({ map }: Version): EntryPoint[] =>
    map().entry_points.filter(({ kind }) => kind === "procedure");
  const present = proceduresOf(after);
  return without(proceduresOf(before), present, ({ name }) => name).flatMap((gone) => {
    const parts = gone.name.split(".");
    // A name that only ends like this one's is another procedure.
    const others = present.filter(({ name }) => `.${name}`.endsWith(`.${gone.name}`));
    if (others.length > 0 || !parts.every((part) => /^\w+$/.test(part))) return [];
    const clients = after.uses.resolver.pathsWith("uses", parts.at(-1));
    const call = new RegExp(`\\.${parts.join(String.raw`\s*\.`)}\\s*\\.${OPERATION}`, "g");
    return clients.flatMap((file) => {
      const text = after.read(file).replace(/^\s*\/\/.*/gm, (comment) => comment.replace(/\S/g, " "));
      return [...text.matchAll(call)].map(({ index }) => ({
        file,
        line: text.slice(0, index).split("\n").length,
        message: `No procedure answers \`${gone.name}\`, which is gone from ${gone.file}.`,
        cause: gone,
        guess: parts.length < 2 || routeChanges(comparison).isUnsure || isTestCode(gone.file),
      }));
    });
  });
}
