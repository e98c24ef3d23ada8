// The routes and entry points that read and write each model.
import type { EntryPoint, Site } from "../../model/project-map.ts";
import type { Inspected } from "../access/code.ts";
import { tableFinder } from "./tables.ts";

/** A route, a page or an entry point. `at` is its nearest query of the model. */
export type User = { file: string; line?: number; at: Site } & (
  | { kind: "route" | "page"; method: string; url: string }
  | Pick<EntryPoint, "kind" | "name">
);

/** The fields that `--detail` adds to a model. */
export interface ModelUsers {
  read_by: User[];
  written_by: User[];
}

/** Follows every handler of a project, and returns the function that gives a model's users. */
export async function modelUsers(project: Inspected): Promise<(model: string) => ModelUsers> {
  const { routes, pages, entry_points } = project.map;
  const finder = await tableFinder(project);
  const all = [
    ...routes.map((row) => ({ row, head: { kind: "route", method: row.method, url: row.url } as const })),
    ...pages.map((row) => ({ row, head: { kind: "page", method: "GET", url: row.url } as const })),
    ...entry_points.map((row) => ({ row, head: { kind: row.kind, name: row.name } })),
  ].map(({ row, head }) => ({
    user: { ...head, file: row.file, ...("line" in row && { line: row.line }) },
    queries: finder.queriesOf(row),
  }));
  const having = (model: string, use: string): User[] =>
    all.flatMap(({ user, queries }) => {
      const first = queries.find((each) => each.name === model && each.use === use);
      return first ? { ...user, at: { file: first.file, line: first.line } } : [];
    });
  return (model) => ({ read_by: having(model, "read"), written_by: having(model, "write") });
}
