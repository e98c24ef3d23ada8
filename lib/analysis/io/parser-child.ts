// The process that parses. Deep input can kill it from inside the native parser; its parent survives that.

import { causeOf } from "../../base/failure.ts";
import { fill, writeAll } from "../../base/io/stdio.ts";
import { asciiJson } from "../../base/text.ts";
import { decodeSource, languageOf } from "../../languages/list.ts";
import { wordTokens } from "../../model/tokens.ts";
import { extractSymbols } from "../../query/index/extract.ts";
import { encodeSymbols } from "../../query/index/rows.ts";
import { extract, loadExtractor } from "../link/extract.ts";

async function factsLine(path: string, bytes: Buffer): Promise<string> {
  const { outline, wiring } = await extract(path, bytes);
  return `${asciiJson(outline)}\t${asciiJson(wiring)}`;
}

async function symbolsLine(path: string, bytes: Buffer): Promise<string> {
  return encodeSymbols(await extractSymbols(path, bytes));
}

async function tokensLine(path: string, bytes: Buffer): Promise<string> {
  const tokenize = (await languageOf(path)?.loadTokens?.()) ?? wordTokens;
  return asciiJson(tokenize(decodeSource(path, bytes).replace(/\r\n?/g, "\n"), path));
}

// In: two 32-bit lengths, a byte that is 1 if the answers so far are wanted, a byte for the task (facts, symbols or
// tokens), then a path and a file's bytes.
// Out: a line for each. An empty line says that it has started, and one that opens with "!" that it cannot work at all.
async function serve(): Promise<void> {
  await loadExtractor(process.argv[2] ?? "");
  writeAll(1, "\n");
  let answers = "";
  for (let head = fill(0, Buffer.alloc(10)); head.length === 10; head = fill(0, head)) {
    const pathLength = head.readUInt32LE(0);
    const job = fill(0, Buffer.allocUnsafe(pathLength + head.readUInt32LE(4)));
    const lineOf = [factsLine, symbolsLine, tokensLine][head[9] ?? 0] ?? factsLine;
    answers += `${await lineOf(job.toString("utf8", 0, pathLength), job.subarray(pathLength))}\n`;
    if (head[8] === 0) continue;
    writeAll(1, answers);
    answers = "";
  }
}

serve().catch((error: unknown) => writeAll(1, `!${causeOf(error).split("\n")[0]}\n`));
