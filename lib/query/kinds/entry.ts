// `query entry`: the entry points with a name, or all of them.
import { extensionOf } from "../../base/files/paths.ts";
import { classify } from "../../languages/list.ts";
import type { EntryPoint } from "../../model/project-map.ts";
import { entryLine } from "../../render/sections/entry-points.ts";
import { defineKind, type Found, matchLines } from "../kind.ts";
import { byName, looseName } from "../near.ts";

/** Exact names come first, then those that hold the text. A kind, a framework or a file selects all of its own. */
function search(all: readonly EntryPoint[], text: string): Found<EntryPoint> {
  const { matches, near } = byName(all, text, ({ kind, name }) => [name, `${kind} ${name}`]);
  const asked = looseName(text);
  const others = all.filter(
    ({ kind, name, file, framework, handled_by }) =>
      looseName(name).includes(asked) ||
      [kind, `${kind}s`, framework, file, handled_by?.name ?? name].some((each) => looseName(each) === asked),
  );
  const found = [...new Set([...matches, ...others])];
  return { matches: found, near: found.length > 0 ? [] : near };
}

/** The caveat for a project with source in languages whose frameworks declare no entry points. */
async function unreadCaveats(files: readonly string[]): Promise<string[]> {
  const sources = files.filter((file) => classify(file)?.kind.role === "source");
  const unread = new Set<string>();
  for (const [language, paths] of Map.groupBy(sources, (file) => classify(file)?.language)) {
    const all = (await language?.loadFrameworks?.()) ?? [];
    if (all.length > 0 && !all.some(({ provides }) => provides === "entry points"))
      unread.add(extensionOf(paths[0] ?? ""));
  }
  return unread.size > 0
    ? [`Jobs, commands and other entry points are not read from ${[...unread].join(", ")} files.`]
    : [];
}

/** The descriptor. */
export const entry = defineKind({
  name: "entry",
  usage: "[TEXT]",
  help: "procedures, actions, resolvers, jobs, consumers and commands",
  topics: ["routes", "entries"],
  textIsOptional: true,
  async answer(context, { text }) {
    const { entry_points, files } = await context.map();
    return { ...search(entry_points, text), caveats: await unreadCaveats(files) };
  },
  lines: (found) =>
    found.total === 0 && found.text === ""
      ? ["No entry point was found."]
      : matchLines(found, entryLine, "No entry point is named"),
});
