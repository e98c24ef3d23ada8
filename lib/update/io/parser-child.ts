// The process that parses. Deep input can kill it from inside the native parser; its parent survives that.

import { causeOf } from "../../base/failure.ts";
import { fill, writeAll } from "../../base/io/stdio.ts";
import { asciiJson } from "../../base/text.ts";
import { extract, loadExtractor } from "../../link/extract.ts";

// In: two 32-bit lengths and a byte that is 1 if the answers so far are wanted, then a path and a file's bytes.
// Out: a line for each, the outline and the wiring with a tab between. An empty line says that it has started, and
// one that opens with "!" that it cannot work at all.
try {
  await loadExtractor(process.argv[2] ?? "");
  writeAll(1, "\n");
  let answers = "";
  for (let head = fill(0, Buffer.alloc(9)); head.length === 9; head = fill(0, head)) {
    const pathLength = head.readUInt32LE(0);
    const job = fill(0, Buffer.allocUnsafe(pathLength + head.readUInt32LE(4)));
    const { outline, wiring } = await extract(job.toString("utf8", 0, pathLength), job.subarray(pathLength));
    answers += `${asciiJson(outline)}\t${asciiJson(wiring)}\n`;
    if (head[8] === 0) continue;
    writeAll(1, answers);
    answers = "";
  }
} catch (error) {
  writeAll(1, `!${causeOf(error).split("\n")[0]}\n`);
}
