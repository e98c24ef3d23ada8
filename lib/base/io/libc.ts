// Calls the C library, on either runtime, for what neither offers itself.
import { deno } from "./runtime.ts";

/** The types of each function's parameters. Every result is read as an `int`. */
type Signatures = Readonly<Record<string, readonly ("i32" | "u32" | "usize" | "buffer")[]>>;

/** Some functions of the C library. */
export type Libc<Names extends Signatures> = Record<keyof Names, (...args: (number | Uint8Array)[]) => number>;

/** Loads some functions. It throws if the library lacks one. */
export function loadLibc<Names extends Signatures>(signatures: Names): Libc<Names> {
  const { dlopen } = deno ?? (process.getBuiltinModule("bun:ffi") as typeof import("bun:ffi"));
  const symbols = Object.entries(signatures).map(([name, types]) => [
    name,
    deno ? { parameters: types, result: "i32" } : { args: types, returns: "i32" },
  ]);
  // musl's loader accepts glibc's name for the C library too.
  const library = process.platform === "darwin" ? "libSystem.B.dylib" : "libc.so.6";
  return dlopen(library, Object.fromEntries(symbols)).symbols as unknown as Libc<Names>;
}
