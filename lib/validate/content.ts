// A file's bytes as they go into JSON.
import { isUtf8 } from "node:buffer";

/** Content that decodes to exactly the bytes on disk, a byte order mark and CRLF included. */
export interface Content {
  encoding: "utf8" | "base64";
  content: string;
}

/** Whether the bytes are UTF-8 with no NUL. */
export function isText(bytes: Buffer): boolean {
  return !bytes.includes(0) && isUtf8(bytes);
}

/** Text as it is, and anything else as base64. */
export function contentOf(bytes: Buffer): Content {
  const encoding = isText(bytes) ? "utf8" : "base64";
  return { encoding, content: bytes.toString(encoding) };
}
