import { promisify } from "node:util";
import { deflate } from "node:zlib";
import { yieldToEventLoop } from "./yield-to-event-loop.ts";

const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const digits = `0123456789${letters}!#$%&()*+-;<=>?@^_\`{|}~`;
/** A line starts with the letter that says how many bytes it holds. */
const lineBytes = letters.length;
const sliceBytes = lineBytes * 4096;

/** The payload of a git binary patch: the new content, then the old for `git apply -R`. */
export async function binaryPatch(
  old: Buffer,
  next: Buffer,
  signal?: AbortSignal,
): Promise<Buffer[]> {
  const pieces: Buffer[] = [Buffer.from("GIT binary patch\n")];
  for (const content of [next, old]) {
    const packed = await promisify(deflate)(content);
    pieces.push(Buffer.from(`literal ${content.length}\n`));
    for (let at = 0; at < packed.length; at += sliceBytes) {
      pieces.push(base85Lines(packed.subarray(at, at + sliceBytes)));
      await yieldToEventLoop(signal);
    }
    pieces.push(Buffer.from("\n"));
  }
  return pieces;
}

function base85Lines(bytes: Buffer): Buffer {
  const text = Buffer.allocUnsafe(Math.ceil(bytes.length / lineBytes) * (2 + (lineBytes / 4) * 5));
  let length = 0;
  for (let start = 0; start < bytes.length; start += lineBytes) {
    const end = Math.min(bytes.length, start + lineBytes);
    text[length++] = letters.charCodeAt(end - start - 1);
    for (let at = start; at < end; at += 4, length += 5) {
      let value = 0;
      for (let n = 0; n < 4; n++) value = value * 256 + (bytes[at + n] ?? 0);
      for (let n = 4; n >= 0; n--, value = Math.floor(value / 85)) {
        text[length + n] = digits.charCodeAt(value % 85);
      }
    }
    text[length++] = 0x0a;
  }
  return text.subarray(0, length);
}
