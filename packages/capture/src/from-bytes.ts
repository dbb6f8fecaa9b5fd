import { isUtf8 } from "node:buffer";

/** Text that holds a character for each byte of UTF-8, as its real characters. Any other stays. */
export function fromBytes(text: string): string {
  const bytes = Buffer.from(text, "latin1");
  return isUtf8(bytes) && bytes.toString("latin1") === text ? bytes.toString() : text;
}
