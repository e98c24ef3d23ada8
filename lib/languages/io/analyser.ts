// The analyser for the languages in the list, as `patch` is handed it.
import { ParserPool } from "../../analysis/io/parser-pool.ts";
import type { ProgramStore } from "../../analysis/io/program-store.ts";
import { timed } from "../../base/io/log.ts";
import type { Links } from "../../model/links.ts";
import type { Analyser } from "../../patch/io/analyser.ts";
import { languages } from "../list.ts";

/** A process that updates again and again keeps its programs in memory. */
const stores = new WeakMap<Links, ProgramStore>();

const loadLinker = () =>
  Promise.all([import("../../analysis/link/link.ts"), import("../../analysis/io/program-store.ts")]);

/** The analyser. Its linker loads only when something has changed. */
export const analyser: Analyser<ParserPool> = {
  languages,
  startParsers: () => new ParserPool(),
  loadLinker,
  async link(project, sources, last, parsers) {
    const [{ link }, { ProgramStore }] = await loadLinker();
    const store = (last && stores.get(last.links)) ?? new ProgramStore(project, { empty: !last });
    const links = await link(sources, store.programs(sources, parsers), last, timed);
    stores.set(links, store);
    return links;
  },
  writes: ({ sources, links }) => stores.get(links)?.writes(sources) ?? [],
};
