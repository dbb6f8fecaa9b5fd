/** A file's text, and the way to write another text as its editor would. */
export interface SavedText {
  /** Without the byte order mark. */
  text: string;
  /** Takes a text with LF line endings. */
  encode(text: string): Uint8Array;
}

/** Reads UTF-8, or UTF-16 with a byte order mark, and throws for anything else. */
export function readSaved(bytes: Buffer): SavedText {
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)] ?? "utf-8";
  const whole = decode(bytes, encoding);
  // JSON has no zero byte. UTF-32 has many, and so has UTF-16 that is taken for UTF-8.
  if (whole === undefined || whole.includes("\0")) {
    throw new Error("its encoding is neither UTF-8 nor UTF-16 with a BOM");
  }
  const bom = whole.startsWith("\ufeff") ? "\ufeff" : "";
  const lineEnding = whole.includes("\r\n") ? "\r\n" : "\n";
  return {
    text: whole.slice(bom.length),
    encode(text) {
      const saved = bom + text.replaceAll("\n", lineEnding);
      const encoded = Buffer.from(saved, encoding === "utf-8" ? "utf8" : "utf16le");
      return encoding === "utf-16be" ? encoded.swap16() : encoded;
    },
  };
}

function decode(bytes: Buffer, encoding: string): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
