import type { Decoded } from "./decode.ts";

/** The bytes that `decode` reads as this text, encoding and byte order mark. */
export function encode({ text, encoding, bom }: Decoded): Buffer {
  const bytes = Buffer.from(
    bom ? `\ufeff${text}` : text,
    encoding === "utf-8" ? "utf8" : "utf16le",
  );
  return encoding === "utf-16be" ? bytes.swap16() : bytes;
}
