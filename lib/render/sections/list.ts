// Every section. --sections, templates, budgets, HTML, diff and the MCP schema are derived from this list.

import { components } from "./components.ts";
import { config } from "./config.ts";
import { documents } from "./documents.ts";
import { entryPoints } from "./entry-points.ts";
import { env } from "./env.ts";
import { gaps } from "./gaps.ts";
import { models } from "./models.ts";
import { overview } from "./overview.ts";
import { pages } from "./pages.ts";
import { ranking } from "./ranking.ts";
import { recentFiles } from "./recent-files.ts";
import { routes } from "./routes.ts";
import { symbols } from "./symbols.ts";
import { tree } from "./tree.ts";
import { types } from "./types.ts";

/** The sections, in the order in which they are shown. */
export const SECTIONS = [
  overview,
  routes,
  pages,
  entryPoints,
  models,
  types,
  components,
  symbols,
  env,
  documents,
  ranking,
  config,
  tree,
  gaps,
  recentFiles,
];
