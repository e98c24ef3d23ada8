// Parses the changed files' versions. A resident process is asked about much the same ones each time, and keeps the last.
import type { ParserPool } from "../../analysis/io/parser-pool.ts";
import { sha256 } from "../../base/io/digest.ts";
import { Kept } from "../../base/io/kept.ts";
import type { Parsed } from "../../patch/parsed.ts";

/** Of a larger change, nothing is kept. */
export const MOST_FILES_KEPT = 200;

/** A changed file has facts, symbols, and the tokens of two versions. */
const MOST_RESULTS = 4 * MOST_FILES_KEPT;

const kept = new Kept<Map<string, unknown>>();

/** The parses of one call. */
export class Parses {
  readonly pool: ParserPool;
  /** Whether a parser has failed, which may be for reasons of the machine's. What follows from that is not to be kept. */
  hasFailed = false;
  readonly #last = kept.get("");
  readonly #now = kept.set("", new Map());

  constructor(pool: ParserPool) {
    this.pool = pool;
  }

  async #run<Result>(key: string, parse: () => Promise<Result>, isWhole: (result: Result) => boolean): Promise<Result> {
    const result = (this.#last?.get(key) as Result | undefined) ?? (await parse());
    if (!isWhole(result)) this.hasFailed = true;
    else if (this.#now.size < MOST_RESULTS) this.#now.set(key, result);
    return result;
  }

  facts(path: string, bytes: Buffer, hash: string): Promise<Parsed> {
    const isWhole = ({ outline }: Parsed): boolean =>
      !outline.gaps?.some(([, reason]) => reason.startsWith("not parsed"));
    return this.#run(`facts ${hash} ${path}`, () => this.pool.parse(path, bytes), isWhole);
  }

  line(task: "symbols" | "tokens", path: string, bytes: Buffer): ReturnType<ParserPool["run"]> {
    const parse = () => this.pool.run(task, path, bytes);
    return this.#run(`${task} ${sha256(bytes)} ${path}`, parse, (result) => typeof result === "string");
  }
}
