// Content hashes, of bytes in memory and of files of any size.
import type { Stamp } from "../files/stamp.ts";
import { withFile } from "./read.ts";
import { deno } from "./runtime.ts";
import { fill } from "./stdio.ts";

/** The algorithms on offer. */
export const ALGORITHMS = ["sha256", "md5", "blake3", "xxhash64"] as const;

/** One of them. */
export type Algorithm = (typeof ALGORITHMS)[number];

/** Digests a sequence of chunks to hex. It never yields, so one hasher can serve many files. */
export type Hasher = (chunks: Iterable<Uint8Array>) => string;

// On Bun, loading node:crypto takes a quarter of a hook's time.
const newSha256 = (): { update(data: string | Uint8Array): unknown; digest(encoding: "hex"): string } =>
  deno ? process.getBuiltinModule("node:crypto").createHash("sha256") : new Bun.CryptoHasher("sha256");

/** The SHA-256 hasher, which needs no loading. */
export function sha256Hasher(chunks: Iterable<string | Uint8Array>): string {
  const state = newSha256();
  for (const chunk of chunks) state.update(chunk);
  return state.digest("hex");
}

/** The SHA-256 of text or bytes, in hex. */
export function sha256(content: string | Uint8Array): string {
  return sha256Hasher([content]);
}

/** The hasher for an algorithm. */
export async function loadHasher(algorithm: Algorithm): Promise<Hasher> {
  if (algorithm === "sha256") return sha256Hasher;
  const wasm = await import("hash-wasm");
  const state = await { md5: wasm.createMD5, blake3: wasm.createBLAKE3, xxhash64: wasm.createXXHash64 }[algorithm]();
  return (chunks) => {
    state.init();
    for (const chunk of chunks) state.update(chunk);
    return state.digest("hex");
  };
}

const buffer = Buffer.allocUnsafe(1 << 20);

/** An open file's content in chunks, each valid until the next is asked for. */
export function* chunksOf(fd: number): Generator<Buffer> {
  for (let more = true; more; ) {
    const chunk = fill(fd, buffer);
    more = chunk.length === buffer.length;
    yield chunk;
  }
}

/** Streams a regular file through a hasher. */
export function digestFile(absolute: string, hasher: Hasher = sha256Hasher): { hex: string; stamp: Stamp } {
  return withFile(absolute, (fd, stamp) => ({ hex: hasher(chunksOf(fd)), stamp }));
}
