/** A file's text, with what is needed to write it back as the same bytes. */
export interface DecodedText {
  /** The text without its byte order mark. */
  text: string;
  encoding: "utf-8" | "utf-16le" | "utf-16be";
  bom: boolean;
}

/** The encoding that a byte order mark declares, if the bytes start with one. */
export function encodingFromBom(bytes: Buffer): DecodedText["encoding"] | undefined {
  const start = bytes.toString("hex", 0, 3);
  if (start.startsWith("fffe")) return "utf-16le";
  if (start.startsWith("feff")) return "utf-16be";
  return start === "efbbbf" ? "utf-8" : undefined;
}

/** Decodes UTF-8, or UTF-16 with a byte order mark. For other bytes, `error` names the cause. */
export function decodeText(bytes: Buffer): DecodedText | { error: string } {
  const declared = encodingFromBom(bytes);
  const encoding = declared ?? "utf-8";
  const text = new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes).slice(declared ? 1 : 0);
  // Such files can be valid UTF-8. Zero bytes further down are allowed, since a diff may quote them.
  if (/^[^\n]*\n?\0/.test(text)) {
    return {
      error: "it has zero bytes, like binary data, UTF-32 or UTF-16 without a byte order mark",
    };
  }
  const decoded = { text, encoding, bom: declared !== undefined };
  const encoded = encodeText(decoded);
  if (encoded.equals(bytes)) return decoded;
  if (encoding !== "utf-8") return { error: "its encoding is UTF-16 that is damaged or cut short" };
  const firstInvalid = bytes.findIndex((byte, index) => byte !== encoded[index]);
  const line = bytes.subarray(0, firstInvalid).toString().split("\n").length;
  return { error: `its encoding is not UTF-8 (line ${line}), perhaps Latin-1 or Windows-1252` };
}

/** The inverse of `decodeText`. */
export function encodeText({ text, encoding, bom }: DecodedText): Buffer {
  const whole = bom ? `\ufeff${text}` : text;
  const bytes = Buffer.from(whole, encoding === "utf-8" ? "utf8" : "utf16le");
  return encoding === "utf-16be" ? bytes.swap16() : bytes;
}
