// `query model`: the models with a name or table, and what reads and writes them.
import type { Model } from "../../model/project-map.ts";
import { modelFields, modelHead } from "../../render/sections/models.ts";
import { capped, DETAIL, defineKind, type Found, matchLines, projectOf, titled } from "../kind.ts";
import { limited, totalOf } from "../limit.ts";
import { byName } from "../near.ts";
import type { ModelUsers, User } from "../tables/model-users.ts";

type Described = Model & Partial<ModelUsers>;

const NOT_ALL_USERS =
  "Only the handlers of routes and entry points are listed, not their guards, templates or scripts.";

function userLine(user: User): string {
  const title =
    "url" in user ? `${user.kind === "page" ? "page" : user.method} ${user.url}` : `${user.kind} ${user.name}`;
  return `${title}  ${user.at.file}:${user.at.line}`;
}

function modelLines(model: Described): string[] {
  const { read_by, written_by = [] } = model;
  const users = (["written_by", "read_by"] as const).flatMap((name) => {
    const lists = { ...model, read_by: read_by ?? [], written_by };
    const rows = capped(lists[name].map(userLine), totalOf(lists, name));
    return rows.length > 0 ? titled(`${name}:`, rows) : `${name}: none found`;
  });
  return [modelHead(model), ...[...modelFields(model), ...(read_by ? users : [])].map((row) => `  ${row}`)];
}

/** The descriptor. */
export const model = defineKind({
  name: "model",
  usage: "NAME",
  help: "a database model and its fields",
  unseen: "Tables that only SQL or a package declares are not read.",
  topics: ["models"],
  matchesAreWhole: true,
  flags: { detail: DETAIL },
  async answer(context, { text, detail, limit }): Promise<Found<Described>> {
    const map = await context.map();
    const found = byName(map.models, text, ({ name, table }) => (table ? [name, table] : [name]));
    if (!detail || found.matches.length === 0) return found;
    const [project, { modelUsers }] = [projectOf(context), await import("../tables/model-users.ts")];
    const usersOf = await project.inspect(modelUsers);
    const matches = found.matches.map((each) => {
      const users = usersOf(each.name);
      return { ...each, ...(limit === undefined ? users : limited(users, limit, true)) };
    });
    return { ...found, matches, caveats: [NOT_ALL_USERS] };
  },
  lines: (found) =>
    found.total > 0 ? found.matches.flatMap(modelLines) : matchLines(found, modelHead, "No model is named"),
});
