// A file's content in the form in which it is compared, whatever a host does to line ends when it shows one.
import { decode } from "../../base/text.ts";

/** The text with LF line ends and no byte order mark. */
export function plainText(content: Uint8Array | string): string {
  return (typeof content === "string" ? content.replace(/^\uFEFF/, "") : decode(content)).replaceAll("\r\n", "\n");
}
