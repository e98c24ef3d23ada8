// The process that parses. Deep input can kill it from inside the native parser; its parent survives that.

import { DIRECT } from "../../../analysis/io/child.ts";
import { packProgram } from "../../../analysis/io/programs.ts";
import { ANSWER, TASKS, type Task } from "../../../analysis/tasks.ts";
import { causeOf } from "../../../base/failure.ts";
import { sha256 } from "../../../base/io/digest.ts";
import { fill, writeAll } from "../../../base/io/stdio.ts";
import { asciiJson } from "../../../base/text.ts";
import { extractFacts, extractProgram, loadExtractor } from "../../../languages/extract.ts";
import { decodeSource, languageOf } from "../../../languages/list.ts";
import { wordTokens } from "../../../model/tokens.ts";
import { extractSymbols } from "../extract.ts";
import { encodeSymbols } from "../rows.ts";

const LINES: Record<Task, (path: string, bytes: Buffer) => Promise<string>> = {
  async facts(path, bytes) {
    const { outline, wiring, program } = await extractFacts(path, bytes);
    const lowered = program ? [sha256(bytes), packProgram(program)] : [];
    return [asciiJson(outline), asciiJson(wiring), ...lowered].join("\t");
  },
  symbols: async (path, bytes) => encodeSymbols(await extractSymbols(path, bytes)),
  async tokens(path, bytes) {
    const tokenize = (await languageOf(path)?.loadTokens?.()) ?? wordTokens;
    return asciiJson(tokenize(decodeSource(path, bytes).replace(/\r\n?/g, "\n"), path));
  },
  program: async (path, bytes) => packProgram(await extractProgram(path, bytes)),
};

/** The syntax trees of a batch are all in memory at once. */
const BYTES_IN_A_BATCH = 1 << 17;

// In: two 32-bit lengths, a byte for when to answer, a byte for the task, then a path and a file's bytes.
// Out: a line for each. An empty line says that it has started, and one that opens with "!" that it cannot work at all.
async function serve(): Promise<void> {
  await loadExtractor(process.argv[2] ?? "");
  writeAll(1, "\n");
  let [answers, batch, size] = ["", [] as Promise<string>[], 0];
  for (let head = fill(0, Buffer.alloc(10)); head.length === 10; head = fill(0, head)) {
    const pathLength = head.readUInt32LE(0);
    const [input, output] = head[8] === ANSWER.directly ? DIRECT : [0, 1];
    const job = fill(input, Buffer.allocUnsafe(pathLength + head.readUInt32LE(4)));
    const lineOf = LINES[TASKS[head[9] ?? 0] ?? "facts"];
    batch.push(lineOf(job.toString("utf8", 0, pathLength), job.subarray(pathLength)));
    size += job.length;
    if (head[8] === ANSWER.later && size < BYTES_IN_A_BATCH) continue;
    answers += `${(await Promise.all(batch)).join("\n")}\n`;
    [batch, size] = [[], 0];
    if (head[8] === ANSWER.later) continue;
    writeAll(output, answers);
    answers = "";
  }
}

serve().catch((error: unknown) => writeAll(1, `!${causeOf(error).split("\n")[0]}\n`));
