// The front of a cache, in a form that is decoded in a quarter of the time: the files' numbers, then a line of JSON,
// then the files' paths and hashes.
import type { FileState } from "../snapshot.ts";
import type { CacheIndex } from "./header.ts";

/** All that is needed to learn that nothing has changed, and the cache file that it was taken from. */
export type Front = Pick<CacheIndex, "header" | "skipped" | "files"> & { checksum: string; fileKey: string };

const NUMBERS = 6;

/** The bytes of a front. They are for this machine alone. */
export function encodeFront({ files, ...rest }: Front): Buffer[] {
  const numbers = new Float64Array(1 + files.length * NUMBERS);
  const texts = [JSON.stringify(rest)];
  let at = 0;
  numbers[at++] = files.length;
  for (const { path, hash, stamp, updatedAt } of files) {
    numbers[at++] = stamp.size;
    numbers[at++] = stamp.mtime;
    numbers[at++] = stamp.ctime;
    numbers[at++] = stamp.inode;
    numbers[at++] = stamp.racy ? 1 : 0;
    numbers[at++] = updatedAt;
    texts.push(path, hash);
  }
  return [Buffer.from(numbers.buffer), Buffer.from(texts.join("\0"))];
}

/** The front in bytes that `encodeFront` gave. */
export function decodeFront(bytes: Buffer): Front {
  const numbersUpTo = (count: number): Float64Array =>
    new Float64Array(new Uint8Array(bytes.subarray(0, count * 8)).buffer);
  const numbers = numbersUpTo(1 + Number(numbersUpTo(1)[0]) * NUMBERS);
  const texts = bytes.toString("utf8", numbers.byteLength).split("\0");
  const files: FileState[] = [];
  for (let [at, text] = [1, 1]; at < numbers.length; ) {
    const stamp = {
      size: numbers[at++] as number,
      mtime: numbers[at++] as number,
      ctime: numbers[at++] as number,
      inode: numbers[at++] as number,
      racy: numbers[at++] === 1,
    };
    files.push({
      path: texts[text++] as string,
      hash: texts[text++] as string,
      stamp,
      updatedAt: numbers[at++] as number,
    });
  }
  return { ...(JSON.parse(texts[0] as string) as Omit<Front, "files">), files };
}
