import { expect, test } from "vitest";
import { decodeText, encodeText } from "./text.ts";

const text = "\ufeffCafé \ufffd 🎉\r\n\n+a quoted \0 byte\n";
const utf16 = (source: string) => Buffer.from(source, "utf16le");

test.each([
  ["UTF-8", Buffer.from(`\ufeff${text}`)],
  ["UTF-16LE", utf16(`\ufeff${text}`)],
  ["UTF-16BE", utf16(`\ufeff${text}`).swap16()],
])("%s loses only its byte order mark, and is written back as it was", (name, bytes) => {
  const decoded = decodeText(bytes);
  expect(decoded).toEqual({ text, encoding: name.toLowerCase(), bom: true });
  expect("text" in decoded && encodeText(decoded)).toEqual(bytes);
});

test.each([
  [Buffer.concat([Buffer.from("\ufffd\n\n"), Buffer.from("é\n", "latin1")]), "not UTF-8 (line 3)"],
  [Buffer.from("a\n\ufffd").subarray(0, -1), "not UTF-8 (line 2)"],
  [utf16("План\n"), "zero bytes"],
  [utf16("План\n").swap16(), "zero bytes"],
  [utf16("\ufeffa\ud800"), "UTF-16 that is damaged"],
])("bytes that are not text get their cause (%#)", (bytes, cause) => {
  expect(decodeText(bytes)).toEqual({ error: expect.stringContaining(cause) });
});
