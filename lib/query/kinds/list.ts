// Every kind of query. Help, validation and the MCP tool's schema are derived from this list.
import { callees, callers } from "./callers.ts";
import { entry } from "./entry.ts";
import { env } from "./env.ts";
import { explain } from "./explain.ts";
import { impact } from "./impact.ts";
import { importers } from "./importers.ts";
import { model } from "./model.ts";
import { outline } from "./outline.ts";
import { route } from "./route.ts";
import { search } from "./search.ts";
import { source } from "./source.ts";
import { symbol } from "./symbol.ts";

/** The kinds, in the order that help shows them. */
export const QUERY_KINDS = [
  route,
  explain,
  symbol,
  search,
  outline,
  source,
  callers,
  callees,
  impact,
  model,
  env,
  importers,
  entry,
] as const;
