import { isUtf8 } from "node:buffer";

/** A file's text, and all that is needed to write it back as the same bytes. */
export interface Decoded {
  /** Without the byte order mark. */
  text: string;
  encoding: "utf-8" | "utf-16le" | "utf-16be";
  bom: boolean;
}

/** Decodes UTF-8, or UTF-16 with a byte order mark. For anything else, says what it is instead. */
export function decode(bytes: Buffer): Decoded | { unsupported: string } {
  const opening = bytes.toString("hex", 0, 4);
  if (opening === "fffe0000" || opening === "0000feff") return { unsupported: "UTF-32" };
  if (opening.startsWith("fffe")) return decodeUtf16(bytes, "utf-16le");
  if (opening.startsWith("feff")) return decodeUtf16(bytes, "utf-16be");

  const wide = guessWideEncoding(bytes.subarray(0, 4096));
  if (wide) return { unsupported: `${wide} without a byte order mark` };
  if (!isUtf8(bytes)) {
    const line = firstInvalidLine(bytes);
    return { unsupported: `not UTF-8 (line ${line}), perhaps Latin-1 or Windows-1252` };
  }
  const bom = opening.startsWith("efbbbf");
  return { text: bytes.toString("utf8", bom ? 3 : 0), encoding: "utf-8", bom };
}

function decodeUtf16(bytes: Buffer, encoding: Decoded["encoding"]): ReturnType<typeof decode> {
  try {
    return { text: new TextDecoder(encoding, { fatal: true }).decode(bytes), encoding, bom: true };
  } catch {
    return { unsupported: "UTF-16 that is damaged or cut short" };
  }
}

/** ASCII in UTF-16 or UTF-32 is valid UTF-8 too. What gives it away is where its zero bytes fall. */
function guessWideEncoding(sample: Buffer): string | undefined {
  const zeros = (position: number): number =>
    sample.filter((byte, index) => byte === 0 && index % 4 === position).length /
    (sample.length / 4);
  if (!sample.includes(0)) return undefined;
  if (Math.max(zeros(0), zeros(3)) > 0.9 && Math.min(zeros(1), zeros(2)) > 0.5) return "UTF-32";
  return Math.abs(zeros(0) + zeros(2) - zeros(1) - zeros(3)) > 0.25 ? "UTF-16" : undefined;
}

function firstInvalidLine(bytes: Buffer): number {
  let line = 1;
  for (let start = 0; ; line++) {
    const end = bytes.indexOf("\n", start);
    if (end < 0 || !isUtf8(bytes.subarray(start, end))) return line;
    start = end + 1;
  }
}
