// A byte string has one character for each byte, as Latin-1 does. It can hold a file name or a
// patch in any encoding without losing a byte.
import { isUtf8 } from "node:buffer";

/** The UTF-8 bytes of a text, as a byte string. */
export function toByteString(text: string): string {
  return Buffer.from(text).toString("latin1");
}

/** Decodes a byte string as UTF-8. If it is not valid UTF-8, it is returned as it is. */
export function fromByteString(text: string): string {
  const bytes = Buffer.from(text, "latin1");
  return isUtf8(bytes) && bytes.toString("latin1") === text ? bytes.toString() : text;
}
